"""Times as recipes write them: PT1H30M, 1 hr 30 min, 1 1/2 hours, 1:30, 90. A range counts as its longer end."""

import re
import unicodedata

_NUMBER = r"(?:\d+ )?\d+/[1-9]\d*|\d+(?:[.,]\d+)?"
_AMOUNT = re.compile(rf"(?:(?:{_NUMBER}) ?(?:-|\u2013|to|or) ?)?({_NUMBER}) ?([a-z]*)")
_CLOCK = re.compile(r"(\d+):(\d\d)(?::(\d\d))?")
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[+-]?\d\d?")
_THOUSANDS = re.compile(r"(?<=[1-9])[,. '](?=\d{3}(?: ?min\w*)?$)")  # no one gives minutes to three decimals
_UNITS = (
    dict.fromkeys("s sec secs second seconds".split(), 1 / 60)
    | dict.fromkeys("m min mins minute minutes minuten".split(), 1.0)
    | dict.fromkeys("h hr hrs hour hours std stunde stunden".split(), 60.0)
    | dict.fromkeys("d dt day days".split(), 1440.0)
    | dict.fromkeys("w week weeks".split(), 10080.0)
)
_LONGEST = 100


def minutes(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    text = re.sub("(?<=\\d)(?=[\u00bc-\u00be])", " ", str(value)[:_LONGEST].strip().lower())
    text = unicodedata.normalize("NFKC", text).replace("\u2044", "/")
    if text.startswith("-"):
        return None
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) * 60 + int(clock[2]) + int(clock[3] or 0) / 60 or None
    if _EXPONENT.fullmatch(text):
        return float(text) or None
    amounts = _AMOUNT.findall(_THOUSANDS.sub("", text))
    timed = [_number(number) * _UNITS[unit] for number, unit in amounts if unit in _UNITS]
    if amounts and not amounts[-1][1] and text[-1].isdigit():  # "90", "1h30"
        timed.append(_number(amounts[-1][0]))
    return sum(timed) or None


def _number(text: str) -> float:
    parts = (part.partition("/") for part in text.replace(",", ".").split())
    return sum(float(top) / float(bottom or 1) for top, _, bottom in parts)
