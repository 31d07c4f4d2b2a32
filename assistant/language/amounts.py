"""Numbers with units, and bounds on them. Comparisons are decided here, never by a model."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf
from typing import Any

from assistant.language.words import singular

_UP_TO_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty""".split()
NUMBER_WORDS = {word: n for n, word in enumerate(_UP_TO_TWENTY)} | {
    word: 10 * n for n, word in enumerate("thirty forty fifty sixty seventy eighty ninety".split(), 3)
}
_BOUNDS = {
    ">": "more than|greater than|longer than|older than|higher than|heavier than|over|above|exceeding",
    "<": "less than|fewer than|shorter than|younger than|lower than|cheaper than|under|below",
    ">=": "at least|no less than|minimum|min",
    "<=": "at most|no more than|up to|within|maximum|max",
    "=": "exactly|about|around|roughly|aged|age",
}
_TRAILING = {
    ">=": "or more|or over|or older|or above|and over",
    "<=": "or less|or fewer|or under|or younger|and under",
}
_UNITS = {
    "$": "dollar", "\u00a3": "pound", "\u20ac": "euro", "%": "percent", "quid": "pound", "buck": "dollar",
    "h": "hour", "hr": "hour", "hrs": "hour", "min": "minute", "mins": "minute",
    "year old": "year", "years old": "year",
}  # fmt: skip
_DIGITS = r"-?\d+(?:,\d{3})*(?:\.\d+)?"
_AMOUNT = re.compile(f"([$\u00a3\u20ac]?)({_DIGITS})(k\\b)? ?([a-z% /]*)")
_HOURS_AND_MINUTES = re.compile(r"(\d+) ?(?:h|hrs?|hours?) ?(?:and )?(\d+) ?(?:m|mins?|minutes?)?")
_IDIOMS = {
    "an hour and a half": "90 minutes",
    "half an hour": "30 minutes",
    "an hour": "1 hour",
    "a quarter of an hour": "15 minutes",
}


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str = ""
    comparison: str = "="

    @property
    def key(self) -> str:
        return f"{self.comparison.strip('=') and self.comparison}{self.value:.15g} {self.unit}".strip()

    def ends(self, scale: float = 1) -> tuple[tuple[float, int], tuple[float, int]]:
        """Lowest and highest value allowed; the second number nudges an end that is itself excluded."""
        value = round(self.value * scale, 9)
        low = (-inf, 0) if "<" in self.comparison else (value, int(self.comparison == ">"))
        high = (inf, 0) if ">" in self.comparison else (value, -int(self.comparison == "<"))
        return low, high


@lru_cache(maxsize=10_000)
def parse_amount(phrase: str) -> Amount | None:
    text, comparison = phrase.lower().strip(" ."), "="
    for sign, wordings in _BOUNDS.items():
        if found := re.match(f"(?:{wordings}) ", text):
            text, comparison = text[found.end() :], sign
    for sign, wordings in _TRAILING.items():
        if found := re.search(f" (?:{wordings})$", text):
            text, comparison = text[: found.start()], sign
    text = _in_digits(_IDIOMS.get(text, re.sub(r" (tall|long|high|wide|deep|away)$", "", text)))
    if found := _HOURS_AND_MINUTES.fullmatch(text):
        return Amount(60 * int(found[1]) + int(found[2]), "minute", comparison)
    # Codes are not numbers: 007 is not 7, and a long one would lose digits.
    if not (found := _AMOUNT.fullmatch(text)) or re.match(r"0\d|\d{13}", found[2]):
        return None
    unit = f"{_UNITS.get(found[1], '')} {_UNITS.get(found[4], singular(found[4]))}".strip()
    return Amount(float(found[2].replace(",", "")) * (1000 if found[3] else 1), _UNITS.get(unit, unit), comparison)


def _in_digits(text: str) -> str:
    words = text.replace("-", " ").split() if text[:1].isalpha() else [text]
    if not words or words[0] not in NUMBER_WORDS or re.fullmatch(r"[a-z]+-[a-z]+ed", text):  # six-legged
        return text
    value, rest = NUMBER_WORDS[words[0]], words[1:]
    if value >= 20 and rest and NUMBER_WORDS.get(rest[0], 10) < 10:
        value += NUMBER_WORDS[rest.pop(0)]
    if rest and rest[0] in ("hundred", "thousand"):
        value *= 100 if rest.pop(0) == "hundred" else 1000
    return " ".join([str(value), *rest])


def within(specific: Amount, general: Amount) -> bool | None:
    """True if every value of `specific` meets `general`, False if none does, otherwise None."""
    scale = _scale(specific.unit, general.unit)
    if scale is None:
        return None
    (low, high), (floor, ceiling) = specific.ends(scale), general.ends()
    if floor <= low and high <= ceiling:
        return True
    return False if high < floor or ceiling < low else None


def _scale(unit: str, target: str) -> float | None:
    if unit == target or {unit, target} == {"", "year"} or not target:
        return 1
    if not unit:
        return None
    try:
        return float(_registry().Quantity(1, unit).to(target).magnitude) if "deg" not in unit else None
    except Exception:  # pint raises many kinds of error for words that are not units
        return None


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry()
