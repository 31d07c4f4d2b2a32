"""The models, prepared on first use and loaded when first needed."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import astuple
from functools import cached_property
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from filelock import FileLock

from assistant.errors import ModelError
from assistant.language.catalogue import CONVERTER, EMBEDDER, ENTAILMENT, Pretrained
from assistant.language.manifest import is_intact, write_manifest
from assistant.settings import Settings

if TYPE_CHECKING:
    from assistant.language.converter import Converter, Proposer
    from assistant.language.encoders import Embedder, Entailment

Progress = Callable[[str], None]
_Model = TypeVar("_Model")
PREPARATION = 5  # raise when preparation.py changes what it writes
MAX_THREADS = 4


class Models:
    def __init__(self, settings: Settings, progress: Progress = lambda _: None) -> None:
        self.settings, self.progress = settings, progress
        prompts = Path(str(files("prompts")))
        entailment = Pretrained(settings.entailment_model) if settings.entailment_model else ENTAILMENT
        self._sources = {"converter": CONVERTER, "entailment": entailment, "recipe": ENTAILMENT, "embedding": EMBEDDER}
        self._adapters = {"converter": settings.adapter or prompts / "adapter", "recipe": prompts / "fit_adapter"}
        self._folders: dict[str, Path] = {}

    def name_of(self, role: str) -> str:
        """Changes whenever the model's scores could."""
        return self._folder(role).name

    @cached_property
    def converter(self) -> Converter:
        from assistant.language.converter import Converter
        from assistant.language.embedded import EmbeddedModel

        proposers: list[Proposer] = []
        if self._uses("converter"):
            embedded = self._load("converter", EmbeddedModel)
            proposers += [embedded.best, embedded.several]
        if self.settings.model:
            from assistant.language.chat_model import ChatModel

            proposers.append(
                ChatModel(self.settings.model, self.settings.model_url, self.settings.model_timeout).propose
            )
        return Converter(proposers)

    @cached_property
    def entailment(self) -> Entailment:
        from assistant.language.encoders import Entailment

        return self._load("entailment", Entailment)

    @cached_property
    def recipe(self) -> Entailment:
        """The entailment model, tuned to judge whether a recipe fits a wish."""
        from assistant.language.encoders import Entailment

        return self._load("recipe", Entailment)

    @cached_property
    def embedder(self) -> Embedder:
        from assistant.language.encoders import Embedder

        return self._load("embedding", Embedder)

    def load(self) -> None:
        _ = self.converter, self.entailment, self.recipe, self.embedder

    def _uses(self, role: str) -> bool:
        return role != "converter" or not self.settings.model or self.settings.model_for == "doubted"

    def _load(self, role: str, runtime: Callable[[Path, int], _Model]) -> _Model:
        # All at once, so that nothing needs the network after first use.
        for each in filter(self._uses, self._sources):
            self._prepare(each)
        return runtime(self._folder(role), min(os.cpu_count() or 1, MAX_THREADS))

    def _folder(self, role: str) -> Path:
        if role not in self._folders:
            adapter = _checksum(self._adapters[role]) if role in self._adapters else ""
            # Graphs are simplified for the runtime that will open them.
            making = f"{PREPARATION} {version('onnxruntime')} {self._sources[role]} {adapter}"
            self._folders[role] = self.settings.cache / f"{role}-{zlib.crc32(making.encode()):08x}"
        return self._folders[role]

    def _prepare(self, role: str) -> None:
        """A folder gets its name only once it is whole, so an interrupted run leaves nothing that could be loaded."""
        folder = self._folder(role)
        if is_intact(folder):
            return
        self.settings.cache.mkdir(parents=True, exist_ok=True)
        with FileLock(self.settings.cache / "preparing.lock"):
            for abandoned in self.settings.cache.glob("partial-*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            if not is_intact(folder):
                if folder.exists():
                    self.progress(f"The prepared {role} model is damaged, so I am making it again")
                    shutil.rmtree(folder)
                partial = Path(tempfile.mkdtemp(prefix="partial-", dir=self.settings.cache))
                self._run_preparation(role, partial)
                write_manifest(partial)
                partial.rename(folder)

    def _run_preparation(self, role: str, folder: Path) -> None:
        source = self._sources[role]
        arguments = [role, *astuple(source), str(self._adapters.get(role, "")), str(folder)]
        command = [sys.executable, "-P", "-m", "assistant.language.preparation", *arguments]
        self.progress(f"Setting up the {role} model")
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            quiet = os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"}
            with subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True, env=quiet
            ) as process:
                try:
                    for line in process.stdout or ():
                        self.progress(line.strip())
                except BaseException:
                    process.kill()
                    raise
            if process.returncode:
                log.seek(0)
                cause = next((line for line in reversed(log.readlines()) if "Error" in line), "it was stopped")
                raise ModelError(
                    f"I could not set up the {role} model, {source.repository} ({cause.strip()[:300]}).\n"
                    "First use needs to reach huggingface.co, and 4 GB of free disk. Check both, then send your "
                    "message again or run `sayso doctor`: finished downloads are kept."
                )


def _checksum(adapter: Path) -> int:
    try:
        return zlib.crc32((adapter / "adapter_model.safetensors").read_bytes())
    except OSError as error:
        raise ModelError(f"There is no adapter in {adapter}: {error.strerror}.") from error
