"""Which of the user's repairs ("pan-grilled counts as not baked") bear on which aspect of a request."""

from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import DISH
from assistant.knowledge.lexicon import words_of
from assistant.language.words import fold, word_class
from assistant.logic.proofs import Source
from assistant.logic.syntax import Const
from assistant.recipes.wishes import Aspect, Request


def _taught(base: KnowledgeBase) -> dict[Const, set[str]]:
    """Each phrase that a repair says something counts as, with the words that carry its meaning."""
    ruled = [wider for pairs in base.rules.is_a.values() for wider, premise in pairs if premise.source is Source.REPAIR]
    return {each: set(words_of(each.key)) - word_class("droppable", "checks") - {DISH.key} for each in ruled}


def taught_beside_aspects(base: KnowledgeBase, request: Request) -> list[Const]:
    """Taught phrases that the request uses, and that no aspect took up."""
    unused = set(words_of(request.said)).difference(*(words_of(each.text) for each in request.aspects))
    return [phrase for phrase, words in _taught(base).items() if words and words <= unused]


def taught_phrases(base: KnowledgeBase, request: Request) -> dict[Aspect, list[Const]]:
    """Phrases of the request that the user has said something counts as, by the aspect that they cover."""
    said = set(words_of(request.said))
    taught: dict[Aspect, list[Const]] = {aspect: [] for aspect in request.aspects}
    for phrase, words in _taught(base).items():
        is_negative = bool(set(fold(phrase.key).replace("n't", " not").split()) & word_class("negative", "checks"))
        for aspect in taught:
            own = set(words_of(aspect.text))
            is_paraphrase = words <= said and not own - {"not"} <= said
            if (words & own and (aspect.wanted != is_negative) and words <= said | own) or (words and is_paraphrase):
                taught[aspect].append(phrase)
    return taught
