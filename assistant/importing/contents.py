"""What a file, folder or archive held."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from assistant.recipes.recipe import Recipe


@dataclass(frozen=True)
class Triple:
    head: str
    relation: str
    tail: str


@dataclass(frozen=True)
class Skipped:
    where: str
    why: str


@dataclass(frozen=True)
class Contents:
    recipes: list[Recipe] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # English prose, for the converter
    exports: list[dict[str, Any]] = field(default_factory=list)  # rows of sayso's own exports, not yet validated
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, other: "Contents") -> None:
        self.recipes.extend(other.recipes)
        self.triples.extend(other.triples)
        self.texts.extend(other.texts)
        self.exports.extend(other.exports)
        self.skipped.extend(other.skipped)

    def count(self) -> int:
        return len(self.recipes) + len(self.triples) + len(self.texts) + len(self.exports)


@dataclass(frozen=True)
class Source:
    """The file being read, as reports name it."""

    name: str
    progress: Callable[[str], None]

    def at(self, unit: str, number: int) -> str:
        """Names a place in the file, and reports progress at every 500th."""
        where = f"{self.name}, {unit} {number}"
        if number % 500 == 0:
            self.progress(f"Reading {where}")
        return where
