"""Relative dates are stored as dates, or "tomorrow" would be wrong by tomorrow."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta, weekday

from assistant.language.amounts import parse_amount

_DAYS = {"today": 0, "tonight": 0, "yesterday": -1, "last night": -1, "tomorrow": 1, "tmrw": 1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DIRECTIONS = {"last": -1, "this": 0, "next": 1}
_SPANS = ("day", "week", "month", "year")


def anchored(phrase: str, today: date) -> str | None:
    """ "on 3 May 2027" or the like, for a phrase whose meaning depends on when it was said."""
    text = phrase.lower()
    first, _, rest = text.partition(" ")
    if text in _DAYS or (first in _DAYS and rest in ("morning", "afternoon", "evening", "night")):
        return f"on {_day(today + timedelta(_DAYS.get(text, _DAYS.get(first, 0))))}"
    if first in _DIRECTIONS and rest in _WEEKDAYS:
        step = _DIRECTIONS[first]
        return f"on {_day(today + relativedelta(days=step, weekday=weekday(_WEEKDAYS.index(rest), step or 1)))}"
    if first in _DIRECTIONS and rest in _SPANS:
        return _span(today, rest, _DIRECTIONS[first])
    if text.endswith(" ago") and (amount := parse_amount(text.removesuffix(" ago").replace("a ", "1 ", 1))):
        return _span(today, amount.unit, -int(amount.value)) if amount.unit in _SPANS and amount.value < 2000 else None
    return None


def _span(today: date, span: str, count: int) -> str:
    day = today + count * {"day": relativedelta(days=1), "week": relativedelta(weeks=1)}.get(
        span, relativedelta(months=1 if span == "month" else 12)
    )
    if span == "week":
        return f"in the week of {_day(day - timedelta(day.weekday()))}"
    return {"day": f"on {_day(day)}", "month": f"in {day:%B %Y}", "year": f"in {day.year}"}[span]


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
