"""From an ingredient line to the foods that it asks for.

Allergies rest on this, so a doubtful word is kept, and a doubtful food is required, not optional or an alternative.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from assistant.knowledge import lexicon
from assistant.language.spelling import is_english
from assistant.language.words import fold, is_plural, lemmas
from assistant.recipes.ingredient_words import Phrase, listed, phrases, segments
from assistant.recipes.recipe import Ingredient
from assistant.text import printable

_LONGEST_NAME = 4
_REWRITES = (
    (
        re.compile(r"</?[a-z][^<>]{0,80}>|(?<=\w)\((?:e?s|e?n|er?)\)|\bfree[- ]range\b|\b(?:bone|skin)-[io]n\b", re.I),
        " ",
    ),
    (re.compile(r"\bif (?:desired|using|wanted|liked|you (?:like|wish|want))\b|\boptionally\b", re.I), "optional"),
    (re.compile(r"\bcloves? (?:of )?(?=garlic\b)", re.I), ""),
    (re.compile(r"\b7 (?=up\b)", re.I), "7-"),
    (re.compile(r"\band ?/ ?or\b", re.I), "and"),
    (re.compile("[\u00ad\u200b-\u200d\ufeff]"), ""),
)
_INNER_BRACKET = re.compile(r"(?<=[a-z]) \(([^()\d]{1,40})\)((?: (?!(?:and|or|plus|with|for)\b)[a-z-]+\b)+)")
_HEADING = re.compile(r"#+ .*|\D*:\W*|for the(?: [^\d\s,:(]+){1,4}", re.I)
_PART_LABEL = re.compile(r"^for (?:the )?[^:\d]{1,40}:", re.I)
_JOINTS = {"/": "or", "+": "plus", "|": ";", ".": ";", "[": "(", "{": "("}


@dataclass
class _Choice:
    """An ingredient in the making."""

    joint: str
    names: list[str] = field(default_factory=list)
    optional: bool = False


def read_ingredient(line: str) -> list[Ingredient]:
    return list(_read(line))


@lru_cache(maxsize=20_000)
def _read(line: str) -> tuple[Ingredient, ...]:
    line = printable(line).strip()
    for pattern, replacement in _REWRITES:
        line = pattern.sub(replacement, line)
    label = fold(line.partition(":")[0].strip("* ")) if ":" in line else ""
    if label in listed("equipment_labels") or _HEADING.fullmatch(line):
        return ()
    found = list(_joined_phrases(_INNER_BRACKET.sub(_bracket_last, _PART_LABEL.sub("", line))))
    if _is_equipment(found):
        return ()
    is_note = label in listed("note_labels") or _is_sentence(line, found)
    choices = _merged_lists(_choices(found, is_note)) or _last_resort(found, is_note)
    return _distinct([Ingredient(_completed(choice.names), choice.optional) for choice in choices])


def _bracket_last(match: re.Match[str]) -> str:
    """ "Soy (dark) sauce" is soy sauce, which has wheat; "cannellini (white kidney) beans" name no kidney."""
    aside, ending = match.groups()
    is_shared = lexicon.lookup(aside.rpartition(" ")[2] + ending) is not None
    return f"{ending} ({aside}{ending if is_shared else ''})"


def _joined_phrases(line: str) -> Iterator[tuple[str, Phrase]]:
    """An empty phrase hands its joint on: ", or milk" is joined by "or", and "(packed) sugar" by nothing."""
    depth = 0
    for mark, segment in segments(line):
        mark = _JOINTS.get(mark, mark)
        depth = max(0, depth + (mark == "(") - (mark in (")", "]", "}")))
        for phrase in phrases(segment):
            joint = _JOINTS.get(phrase.joint, phrase.joint) or mark
            if phrase.keys or joint in ("or", "plus", ";"):
                yield ("(" if depth and joint in (",", ";", "and", "in") else joint), phrase


def _is_equipment(found: list[tuple[str, Phrase]]) -> bool:
    named = [phrase for _, phrase in found if phrase.words]
    if not named or not _is_tool(named[0]):
        return False
    return all(_is_tool(phrase) or set(map(fold, phrase.foods)) <= {"water"} for phrase in named)


@lru_cache(maxsize=50_000)
def _is_tool(phrase: Phrase) -> bool:
    """ "A pastry bag" and "wooden skewers", but not "beef skewers" or "zibzab skewers"."""
    keys = " ".join(phrase.keys).split()
    size = next((size for size in (3, 2, 1) if " ".join(keys[-size:]) in listed("equipment")), 0)
    if not size or not all({*keys[-size:], "bamboo"}.issuperset(fold(food).split()) for food in phrase.foods):
        return False
    return all(key in listed("sorts", "amounts") or is_english(key) for key in keys[:-size])


def _is_sentence(line: str, found: list[tuple[str, Phrase]]) -> bool:
    first = found[0][1].keys if found else ()
    return not line[:1].isnumeric() and not listed("sentence").isdisjoint(first)


def _choices(found: list[tuple[str, Phrase]], is_note: bool) -> list[_Choice]:
    choices: list[_Choice] = []
    sorts: list[str] = []
    follows_food = all_optional = False
    for joint, phrase in found:
        names = list(phrase.foods) if is_note else _names(joint, phrase, is_first=not choices)
        if len(names) == 1 and joint == "or" and choices and (follows_food or _starts_afresh(phrase)):
            choices[-1].names += [*sorts, *names]
        elif names:
            choices += [_Choice(joint if follows_food else ";", [name], all_optional) for name in names]
            choices[-1].names[:0] = sorts if joint == "or" else []
        if "optional" in phrase.keys:
            all_optional |= not choices
            _mark_optional(choices, phrase, len(names))
        sorts = [phrase.name] if phrase.words and not names and _only_sorts(phrase) else []
        follows_food = bool(names) or (follows_food and joint in ("(", ")", "or") and not phrase.words)
    return choices


def _starts_afresh(phrase: Phrase) -> bool:
    """After a remark, "or 1 tsp dried thyme" is an alternative; "in a pan or butter dish" is not."""
    return phrase.keys[0] in listed("amounts")


def _names(joint: str, phrase: Phrase, is_first: bool) -> list[str]:
    if not phrase.words or (not phrase.foods and _only_sorts(phrase)):
        return []
    if is_first and joint not in listed("remarking") and joint != "(":
        return [phrase.name]
    if _is_tool(phrase):
        return []
    is_short = len(phrase.words) <= _LONGEST_NAME and listed("sentence").isdisjoint(phrase.keys)
    if phrase.foods:
        is_listed = is_short and joint in ("or", "and", "plus", "with", ",", ";", ":", ")")
        return [phrase.name] if is_listed else list(phrase.foods)
    is_remark = joint == "(" or joint in listed("remarking")
    return [phrase.name] if is_short and not is_remark and _could_be_food(phrase) else []


def _only_sorts(phrase: Phrase) -> bool:
    return listed("sorts", "preparation").issuperset(fold(phrase.name).split())


def _could_be_food(phrase: Phrase) -> bool:
    """A noun or an unknown word comes last: "zibzab" and "sliced dandelion", but not "stems discarded"."""
    last = phrase.keys[-1].split()[-1]
    if last in listed("preparation", "not_foods", "asides"):
        return False
    if lexicon.lookup(last):  # disowned, as in "vegan brie"
        return True
    return not last.endswith(("ed", "ly", "ing")) and set(lemmas(last)) <= {"NOUN"}


def _mark_optional(choices: list[_Choice], phrase: Phrase, named: int) -> None:
    """A bare "(optional)" reaches back over "and"; "peeled if desired" makes no food optional."""
    if named:
        reach = choices[-named:] if listed("preparation").isdisjoint(phrase.keys[-2:-1]) else []
    elif all(key == "optional" or key in listed("serving") for key in phrase.keys):
        start = max((at for at, choice in enumerate(choices) if choice.joint not in ("and", "(", "in")), default=0)
        reach = choices[start:]
    else:
        reach = []
    for choice in reach:
        choice.optional = True


def _merged_lists(choices: list[_Choice]) -> list[_Choice]:
    """ "Walnuts, pecans or almonds" is one choice."""
    while len(choices) > 1 and choices[-1].joint == "," and len(choices[-1].names) > 1:
        *rest, before, last = choices
        choices = [*rest, replace(last, joint=before.joint, names=before.names + last.names)]
    return choices


def _last_resort(found: list[tuple[str, Phrase]], is_note: bool) -> list[_Choice]:
    """The line named nothing in the usual way: "4 fillets", "(zibzab)", "any zibzab you have"."""
    if is_note:
        words = (word for _, phrase in found for word in phrase.words if word.isalpha() and word.islower())
        return [_Choice("", [word]) for word in words if not is_english(word)]
    names = [phrase.name for _, phrase in found if phrase.words]
    names += [key for _, phrase in found for key in phrase.keys if key in listed("cuts")]
    return [_Choice("", names[:1], any("optional" in phrase.keys for _, phrase in found))] if names else []


def _completed(names: list[str]) -> tuple[str, ...]:
    """ "Chicken or vegetable stock" means chicken stock. A sort that completes to no known food is dropped."""
    if len(names) == 1:
        return (names[0],)
    last = names[-1].split()
    endings = [" ".join(last[start:]) for start in range(1, len(last))]
    whole = [next((f"{name} {end}" for end in endings if _shares(name, end)), name) for name in names[:-1]]
    kept = (name for name in whole if lexicon.lookup(name) or not listed("sorts").issuperset(fold(name).split()))
    return tuple(dict.fromkeys([*kept, names[-1]]))


def _shares(name: str, ending: str) -> bool:
    is_other_fat = fold(name).endswith("butter") and fold(ending) == "oil"
    return not is_plural(name) and not is_other_fat and lexicon.lookup(f"{name} {ending}") is not None


def _distinct(ingredients: list[Ingredient]) -> tuple[Ingredient, ...]:
    required = {each.foods for each in ingredients if not each.optional}
    return tuple(dict.fromkeys(each for each in ingredients if not (each.optional and each.foods in required)))
