"""/assert's atoms in the same terms as English, so that what is asserted can be asked about in words."""

from assistant.dialogue.meaning import Meaning
from assistant.dialogue.references import References
from assistant.errors import SaysoError
from assistant.language.frames import Frame
from assistant.language.words import is_adjective, lemmas, verb_lemma, with_article, word_class
from assistant.logic.formulas import Formula, TooComplexError, clauses_of
from assistant.logic.notation import NotationError, parse_formula
from assistant.logic.syntax import Var

MAX_ARGUMENTS = 3


def read_formula(references: References, text: str) -> Formula:
    def atom(predicate: str, args: list[Var | str]) -> Formula:
        references.settled |= {f"v{at}": arg for at, arg in enumerate(args) if isinstance(arg, Var)}
        phrases = [f"v{at}" if isinstance(arg, Var) else arg.replace("_", " ").strip() for at, arg in enumerate(args)]
        if len(args) > MAX_ARGUMENTS or not all(phrases) or not predicate.replace("_", " ").split():
            raise NotationError(f"{predicate} needs a name and from 1 to {MAX_ARGUMENTS} arguments")
        return Meaning(references, _frame(predicate.replace("_", " ").lower().split(), phrases)).formula

    try:
        formula = parse_formula(text, atom)
        clauses_of(formula)
    except (NotationError, TooComplexError) as error:
        raise SaysoError(
            f"That formula will not do: {error}. For example: forall x: dog(x) -> needs(x, walk)"
        ) from error
    return formula


def _frame(words: list[str], args: list[str]) -> Frame:
    """dog(x) is a kind and barks(x) a verb; enemy(x, y) is an enemy of y; sells(x, y, z) sells y to z."""
    subject, *rest = args
    preposition = words.pop() if len(words) > 1 and words[-1] in word_class("prepositions") and rest else ""
    first, phrase = words[0], " ".join(words)
    is_verb = (
        first in word_class("modals")
        or verb_lemma(first) == "be"
        or (verb_lemma(first) != first and not first.endswith("ing") and ("VERB" in lemmas(first) or bool(rest)))
    )
    is_verb |= bool(rest) and set(lemmas(first)) == {"VERB"}
    is_state = is_adjective(first) and bool(preposition) and len(words) == 1
    if is_verb and not is_state:
        rest[-1:] = [f"{preposition or 'to'} {each}" if preposition or len(rest) > 1 else each for each in rest[-1:]]
        return Frame(subject, phrase, tuple(rest))
    if phrase in word_class("prepositions") and rest:
        return Frame(subject, "is", (f"{phrase} {rest[0]}", *rest[1:]))
    described = phrase if is_adjective(words[-1]) else with_article(phrase)
    return Frame(
        subject,
        "is",
        (described, *(f"{role} {each}" for role, each in zip((preposition or "of", "to"), rest, strict=False))),
    )
