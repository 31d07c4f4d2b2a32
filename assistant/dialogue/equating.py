"""A statement's formula. "A counts as B" links any two phrases just as they are, without reading into them."""

from assistant.dialogue.meaning import Meaning
from assistant.dialogue.references import References
from assistant.language.frames import Frame, Node
from assistant.language.nouns import common
from assistant.language.verbs import read_verb
from assistant.language.words import fold, noun_key
from assistant.logic.formulas import ForAll, Formula, Implies
from assistant.logic.syntax import Const, Sort, Var, is_a


def read_node(references: References, node: Node, asking: bool = False) -> tuple[Formula, float]:
    """ "A counts as B" holds between any two phrases, just as they are."""
    if (
        isinstance(node, Frame)
        and len(node.rest) == 1
        and fold(node.verb).endswith(" as")
        and "count" in fold(node.verb)
    ):
        if (
            not node.subject.startswith("all ")
            and (specific := _phrase(node.subject))
            and not _is_individual(references, specific)
        ):
            claim = is_a(Var("X"), _phrase(node.rest[0]))
            return ForAll(
                (Var("X"),), Implies(is_a(Var("X"), specific), claim if read_verb(node.verb).positive else ~claim)
            ), 1.0
    meaning = Meaning(references, node, asking)
    return meaning.formula, meaning.certainty


def _phrase(text: str) -> Const:
    first, _, rest = text.partition(" ")
    return common(rest, first) if rest and first in ("a", "an") else Const(noun_key(text), text, Sort.KIND)


def _is_individual(references: References, phrase: Const) -> bool:
    known = references.base.known(fold(phrase.text))
    return isinstance(known, Const) and known.sort is Sort.NAME
