"""Head, relation, tail triples as statements."""

import re

from assistant.knowledge.statements import Statement
from assistant.language.verbs import read_verb
from assistant.language.words import english, fold, noun_key, sentence_case, word_class
from assistant.logic.syntax import OBJECT, SUBJECT, Const, Sort, Term, literal


def triple(head: str, relation: str, tail: str) -> Statement:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", relation.removeprefix("/r/"))
    words = english()["relations"].get(fold(spaced).replace(" ", ""), fold(spaced)).split() or ["is"]
    sentence = f"{sentence_case(head)} {' '.join(words)} {tail}."
    role = words.pop() if len(words) > 1 and words[-1] in word_class("prepositions") else OBJECT
    slots: dict[str, Term] = {SUBJECT: _phrase(head), role: _phrase(tail)}
    if role != OBJECT and words[1:]:
        slots[OBJECT], words = _phrase(" ".join(words[1:])), words[:1]
    verb = read_verb(" ".join(words))
    if verb.spill:
        return Statement(literal(" ".join(words), slots), said=sentence, summary=sentence)
    return Statement(literal(verb.key, slots, verb.positive, verb.wording), said=sentence, summary=sentence)


def _phrase(text: str) -> Const:
    first, _, rest = text.partition(" ")
    return Const(noun_key(rest if rest and first.lower() in word_class("articles") else text), text, Sort.KIND)
