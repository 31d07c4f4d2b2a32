"""Recipes in sentences that were not read as one: worded as facts, added to afterwards, or told with chat around."""

import re
from dataclasses import replace
from itertools import pairwise

from assistant.dialogue.context import Context
from assistant.knowledge import lexicon
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import is_recipe
from assistant.knowledge.kinds import head_food
from assistant.language.converter import Reading
from assistant.language.frames import Act, Frame, Intent
from assistant.language.matching import compared_words, missing
from assistant.language.nouns import split_article
from assistant.language.spelling import is_english
from assistant.language.verbs import read_verb
from assistant.language.words import fold, noun_key, says_any, word_class
from assistant.logic.syntax import HAVE
from assistant.recipes.cards import is_ingredient

_LISTED = re.compile(r"(?:new )?recipe: ([^,:|;]+), (?:made )?with ([^:|;]+?)\.?", re.IGNORECASE)


def as_cookery(reading: Reading, context: Context) -> Reading:
    """The reading itself, unless it is in doubt or misses that a dish is meant."""
    if act := _added_to_last(reading, context):
        return Reading(reading.sentence, (act,))
    if reading.loose and all(map(_lists_ingredients, reading.loose)) and _loses_only_chat(reading):
        return replace(reading, acts=reading.loose, doubt="")
    if reading.doubt and (listed := _LISTED.fullmatch(reading.sentence)):
        foods = re.split(r",? and |, ", listed[2])
        if all(map(lexicon.lookup, foods)):
            return Reading(reading.sentence, (Act(Intent.RECIPE, phrases=(listed[1], ", ".join(foods))),))
    return reading


def _loses_only_chat(reading: Reading) -> bool:
    """No food, number, name or condition. Outside a recipe proper, nothing but the words of cooking."""
    if any(act.intent is Intent.TELL for act in reading.loose):
        is_own = any(says_any(frame.subject, "first_person") for act in reading.loose for frame in act.frames())
        return not (
            is_own or missing(reading.left_out, [], word_class("adding", "checks") | word_class("recipe", "checks"))
        )
    if not all(", " in "".join(act.phrases[1:2]) for act in reading.loose):
        return False  # with no list of ingredients, it may be no recipe at all
    words = [word for word in reading.left_out if noun_key(word) not in word_class("times")]
    names = {fold(word) for word in reading.sentence.split()[1:] if word[0].isupper()}
    vital = names | word_class("unsettling", "checks")
    return all(word.isalpha() and is_english(word) and not is_ingredient(word) and word not in vital for word in words)


def _lists_ingredients(act: Act) -> bool:
    return act.intent is Intent.RECIPE or (act.intent is Intent.TELL and all(map(_foods_in, act.frames())))


def _foods_in(frame: Frame) -> list[str]:
    verb = read_verb(frame.verb)
    lists = frame.rest and verb.positive and verb.key in {HAVE, *word_class("needing")}
    items = frame.rest[0].split(", ") if lists else []
    return items if all(map(lexicon.mentions, items)) else []


def _added_to_last(reading: Reading, context: Context) -> Act | None:
    """ "Some pecans go in too", just after a recipe, names foods and is otherwise only the words of cooking."""
    is_after_recipe = any(is_recipe(each.term) for sentence in context.sentences[:1] for each in sentence[:1])
    is_statement = all(act.intent in (Intent.TELL, Intent.MORE) for act in reading.acts)
    if not is_after_recipe or context.answer_is_latest or not is_statement or reading.sentence.endswith("?"):
        return None
    if any(map(_lists_ingredients, reading.acts)):
        return None
    words, cues = fold(reading.sentence).split(), word_class("adding", "checks")
    named = [each for each in lexicon.mentions(reading.sentence) if is_ingredient(each.food.name)]
    others = compared_words(" ".join(w for at, w in enumerate(words) if not any(m.start <= at < m.end for m in named)))
    allowed = word_class("droppable", "checks") - word_class("negative", "checks") - word_class("unsettling", "checks")
    if not named or cues.isdisjoint(others) or missing(others, [], allowed | cues | word_class("portions")):
        return None
    if any(set(words[one.end : other.start]) - {"and", "some", "a", "the"} for one, other in pairwise(named)):
        return None  # "tahini is made from sesame"
    foods = ", ".join(" ".join(words[each.start : each.end]) for each in named)
    return Act(Intent.TELL, (Frame("it", "has", (foods,)),))


def dishes_described(base: KnowledgeBase, act: Act, said: str) -> dict[str, str]:
    """ "My ginger bass is steamed and has bass and ginger" gives a recipe. The name for each such subject."""
    frames = [each for each in act.nodes if isinstance(each, Frame)]
    courses = {
        f.subject for f in frames if f.rest and noun_key(split_article(f.rest[0])[1]) in word_class("meal_parts")
    }
    names: dict[str, str] = {}
    for frame in (each for each in frames if len(_foods_in(each)) > 1):
        first, _, rest = frame.subject.partition(" ")
        name = frame.subject.removeprefix("all ")
        # Ada can have eggs, or need them, but only a dish has them in it.
        is_inside = fold(frame.verb).startswith("contain") or says_any(said, "inside")
        is_inside |= not base.known(fold(name)) and _is_named_for_food(name, _foods_in(frame))
        if fold(first) in word_class("first_possessives"):
            names |= {frame.subject: rest} if frame.subject in courses or lexicon.mentions(rest) else {}
        elif frame.subject in courses or (is_inside and _sounds_like_dish(base, name, _foods_in(frame))):
            names[frame.subject] = name
    return names


def _sounds_like_dish(base: KnowledgeBase, name: str, foods: list[str]) -> bool:
    """Not a container ("the basket"), and not an ingredient that the user is explaining ("zorbel paste")."""
    words, named = fold(name).split(), lexicon.mentions(name)
    if split_article(name)[0] or base.known(noun_key(name)) or base.known(fold(name)):
        return False
    if words[-1] in word_class("condiments") | word_class("larders"):
        return False
    if len(foods) > 2:
        return True
    if named and named[-1].end == len(words):
        return _is_named_for_food(name, foods)
    return bool(named) or not all(map(is_english, words))


def _is_named_for_food(name: str, foods: list[str]) -> bool:
    """As a kind of dish ("latkes"), or for one of its own ingredients ("poached peaches")."""
    head = head_food(lexicon.food_term(name))
    return bool(head and (not is_ingredient(head.name) or head in map(lexicon.lookup, foods)))
