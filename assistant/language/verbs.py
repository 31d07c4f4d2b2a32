"""A frame's verb field as one predicate, whatever its tense, number or question form."""

import re
from dataclasses import dataclass

from assistant.language.frames import Frame
from assistant.language.spelling import mend
from assistant.language.words import english, fold, inflect, lemmas, verb_lemma, word_class
from assistant.logic.syntax import BE, HAVE

CALLED = "be called"


@dataclass(frozen=True)
class Verb:
    key: str
    wording: str
    positive: bool = True
    certainty: float = 1.0
    spill: str = ""  # words at its end that belong to the next field: "lives in", "is allergic to"


def tidied(frame: Frame) -> Frame:
    """The same frame with its verb whole and alone, wherever the converter drew the bars."""
    words, rest = (
        frame.verb.split(),
        [re.sub(r"(?<=\d) / (?=(more|less|fewer|over|under)$)", " or ", each) for each in frame.rest],
    )
    following = fold(rest[0]).split() if rest else [""]
    if len(words) > 1 and words[-1] in ("it", "him", "her", "them", "me", "us"):
        rest.insert(0, words.pop())
    elif len(following) == 1 and following[0] in word_class("particles") and verb_lemma(words[0]) != BE:
        words.append(rest.pop(0))
    elif following[0] == "to" and len(following) == 2 and verb_lemma(words[-1]) in (HAVE, "need", "want", "like"):
        words += rest.pop(0).split() if "VERB" in lemmas(following[1]) else []
    elif verb_lemma(words[0]) == BE and words[1:] in ([], ["not"]) and following == ["considered"] and rest[1:]:
        rest.pop(0)
    elif verb_lemma(words[0]) == BE and words[1:] in ([], ["not"]) and _is_progressive(following):
        words.append(rest.pop(0))
    return Frame(frame.subject, " ".join(words), tuple(rest))


def _is_progressive(words: list[str]) -> bool:
    known = lemmas(words[0])
    return (
        len(words) == 1
        and words[0].endswith("ing")
        and words[0] not in known.get("VERB", (words[0],))
        and "ADJ" not in known
    )


def read_verb(field: str) -> Verb:
    words = fold(field).replace("cannot", "can not").replace("can't", "can not").replace("won't", "will not")
    words_list = words.replace("n't", " not").split()
    hedges: dict[str, float] = english()["hedges"]
    certainty = min((hedges[word] for word in words_list if word in hedges), default=1.0)
    positive = sum(word in word_class("negations") for word in words_list) % 2 == 0
    ignored = word_class("negations") | word_class("weak_adverbs") | set(hedges)
    kept, spill = _without_spill([mend(word) for word in words_list if word not in ignored] or [BE])
    key, wording = _key_and_wording(kept)
    return Verb(english()["same_verb"].get(key, key), wording, positive, certainty, " ".join(spill))


def _without_spill(words: list[str]) -> tuple[list[str], list[str]]:
    spill: list[str] = []
    if len(words) > 1 and words[-1] in word_class("cutting"):
        words, spill = words[:-1], words[-1:]
    is_state = len(words) > 1 and verb_lemma(words[-2]) == BE and not words[-1].endswith("ing")
    if is_state and words[-1] not in ("called", "named"):
        words, spill = words[:-1], [words[-1], "|", *spill]
    return words, spill


def _key_and_wording(words: list[str]) -> tuple[str, str]:
    first, rest = words[0], words[1:]
    if not rest:
        return _main(first)
    lemma = verb_lemma(first)
    if first in word_class("modals") | word_class("future"):
        key, wording = _key_and_wording(rest)
        modal = "" if first in word_class("future") else "can " if first == "could" else f"{first} "
        return modal + english()["same_verb"].get(key, key), f"{first} {wording}"
    if lemma in (HAVE, "need") and rest[0] == "to" and rest[1:]:
        return _key_and_wording(["must", *rest[1:]])
    if lemma == BE and rest in (["called"], ["named"]):
        return CALLED, CALLED
    if lemma == BE and rest[:2] == ["able", "to"] and rest[2:]:
        return _key_and_wording(["can", *rest[2:]])
    if lemma == "do" and rest[0] not in word_class("prepositions"):
        key, wording = _key_and_wording(rest)
        return key, " ".join([inflect(rest[0], "VBD"), *rest[1:]]) if first == "did" else wording
    if rest == ["got"] and lemma == HAVE:
        return HAVE, HAVE
    if (lemma == HAVE and "VERB" in lemmas(rest[0])) or (lemma == BE and rest[0].endswith("ing")):
        return _key_and_wording(rest)[0], " ".join([_main(first)[1], *rest])
    key, wording = _main(first)
    return " ".join([key, *rest]), " ".join([wording, *rest])


def _main(word: str) -> tuple[str, str]:
    lemma = verb_lemma(word)
    if lemma == BE:
        return BE, "was" if word in ("was", "were") else BE
    return lemma, word if word != lemma and not word.endswith(("s", "ing")) else lemma
