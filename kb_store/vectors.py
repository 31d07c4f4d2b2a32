"""Nearest phrases, by embedded Chroma. The index is disposable: SQLite holds every vector too."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from kb_store.caches import Caches, chunks, digest

Embed = Callable[[Sequence[str]], NDArray[np.float32]]


class VectorIndex:
    def __init__(self, folder: Path, caches: Caches) -> None:
        self._folder, self._caches = folder / "chroma", caches
        self._lock = FileLock(folder / "chroma.lock", mode=0o600, thread_local=False)
        self._in_use = folder / "chroma.open"
        self._client: Any = None
        self._collection: Any = None
        self._indexed: set[str] = set()

    def nearest(self, query: str, among: Sequence[str], count: int, embed: Embed) -> list[str]:
        """The `count` phrases of `among` most like the query, best first (the paper's equation 8)."""
        phrases = {digest(phrase): phrase for phrase in among}
        (vector,) = self._vectors([query], embed).values()
        try:
            found = self._query(vector, phrases, count, embed)
        except Exception as error:
            if not type(error).__module__.startswith("chromadb"):
                raise
            self.discard()
            found = self._query(vector, phrases, count, embed)
        return [phrases[key] for key in found]

    def likeness(self, pairs: Sequence[tuple[str, str]], embed: Embed) -> list[float]:
        """The cosine of each pair, which needs no index."""
        vectors = self._vectors([phrase for pair in pairs for phrase in pair], embed)
        return [float(vectors[digest(one)] @ vectors[digest(other)]) for one, other in pairs]

    def add(self, phrases: Sequence[str], embed: Embed) -> None:
        self._open()
        for part in chunks([phrase for phrase in dict.fromkeys(phrases) if digest(phrase) not in self._indexed]):
            vectors = self._vectors(part, embed)
            self._collection.add(ids=list(vectors), embeddings=list(vectors.values()))
            self._indexed |= set(vectors)

    def discard(self) -> None:
        self.close()
        if self._take_lock():
            shutil.rmtree(self._folder, ignore_errors=True)
            self._lock.release()

    def close(self) -> None:
        if self._client is not None:
            if not self._lock.is_locked:
                self._client.delete_collection(self._collection.name)
            self._client.close()
        if self._lock.is_locked:
            self._in_use.unlink(missing_ok=True)
            self._lock.release(force=True)
        self._client = self._collection = None

    def _query(self, vector: NDArray[np.float32], phrases: dict[str, str], count: int, embed: Embed) -> list[str]:
        self._open()
        self.add([phrase for key, phrase in phrases.items() if key not in self._indexed], embed)
        found = self._collection.query(
            query_embeddings=[vector], ids=list(phrases), n_results=count, include=["distances"]
        )
        return [key for _, key in sorted(zip(found["distances"][0], found["ids"][0], strict=True))]

    def _vectors(self, phrases: Sequence[str], embed: Embed) -> dict[str, NDArray[np.float32]]:
        wanted = {digest(phrase): phrase for phrase in phrases}
        stored = self._caches.vectors(list(wanted))
        if missing := [key for key in wanted if key not in stored]:
            made = {
                key: row.tobytes() for key, row in zip(missing, embed([wanted[key] for key in missing]), strict=True)
            }
            self._caches.add_vectors(made)
            stored |= made
        return {key: np.frombuffer(stored[key], dtype=np.float32) for key in wanted}

    def _take_lock(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def _open(self) -> None:
        if self._collection is not None:
            return
        # Chroma is not safe across processes, so a second process keeps its index in memory.
        is_ours = self._take_lock()
        if is_ours and self._in_use.exists():  # its last user was killed, perhaps while writing
            shutil.rmtree(self._folder, ignore_errors=True)
        try:
            self._connect(is_ours)
        except Exception:  # a damaged index fails in many ways, and is only a cache
            if not is_ours:
                raise
            from chromadb.api.shared_system_client import SharedSystemClient

            SharedSystemClient._identifier_to_system.pop(str(self._folder), None)
            shutil.rmtree(self._folder, ignore_errors=True)
            self._connect(is_ours)

    def _connect(self, on_disk: bool) -> None:
        import chromadb
        from chromadb.config import Settings

        # Every setting that could send data elsewhere is fixed here, whatever the environment or a .env file says.
        settings = Settings(
            _env_file=None,  # type: ignore[call-arg]
            anonymized_telemetry=False,
            chroma_api_impl="chromadb.api.rust.RustBindingsAPI",
            chroma_otel_granularity=None,
        )
        if on_disk:
            self._in_use.touch(mode=0o600)
            self._folder.mkdir(mode=0o700, exist_ok=True)
        self._client = (
            chromadb.PersistentClient(self._folder, settings) if on_disk else chromadb.EphemeralClient(settings)
        )
        collection = self._client.get_or_create_collection(
            "phrases" if on_disk else f"phrases-{uuid4().hex}",
            configuration={"hnsw": {"space": "ip"}},
            embedding_function=None,
        )
        self._indexed, self._collection = set(collection.get(include=[])["ids"]), collection
