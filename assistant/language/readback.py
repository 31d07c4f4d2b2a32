"""Formulas in plain English. Read-backs and proofs are made from what was stored, never echoed."""

from assistant.language.words import (
    in_words,
    inflect,
    is_plural,
    lemmas,
    singular,
    verb_lemma,
    with_article,
    word_class,
)
from assistant.logic.formulas import And, Exists, ForAll, Formula, Implies, Not, Or, conjuncts, literals_of
from assistant.logic.syntax import BE, OBJECT, SUBJECT, USER, Const, Literal, Owned, Sort, Term, Var

TIME_ROLES = ("when", "time")  # their terms carry their own preposition
MANNER = "how"


def bare(term: Term) -> str:
    """A term without its article."""
    first, _, rest = (text := say_term(term)).partition(" ")
    return rest if rest and first in word_class("articles") else text


def say_term(term: Term) -> str:
    if isinstance(term, Var):
        return term.key.lstrip("?").partition(".")[0].upper() if term.key[0].isalpha() else "something"
    if isinstance(term, Const):
        return term.text or term.key
    if term.noun.key.startswith("<some"):
        return "something"
    if term.noun.text.startswith("the "):
        return f"{term.noun.text} of {say_term(term.owner)}"
    return f"{possessive(term.owner)} {bare(term.noun)}"


def possessive(owner: Term) -> str:
    return "your" if owner == USER else f"{say_term(owner)}'s"


def one_of(kind: Term) -> str:
    """ "a dog" for dogs, "seafood" for seafood."""
    text = say_term(kind)
    is_counted = isinstance(kind, Const) and kind.sort is Sort.KIND and is_plural(text) and bare(kind) == text
    return with_article(singular(text)) if is_counted else text


def say_literal(literal: Literal, subject: str = "") -> str:
    is_many = not subject and _is_many(literal.subject)
    verb = _conjugate(literal.wording or literal.verb, is_many, literal.positive)
    return " ".join(
        [subject or say_term(literal.subject), verb, *_complements(literal, is_many and literal.subject != USER)]
    )


def _is_many(term: Term) -> bool:
    noun = term.noun if isinstance(term, Owned) else term
    return term == USER or (isinstance(noun, Const) and noun.sort in (Sort.KIND, Sort.THING) and is_plural(noun.text))


def _complements(literal: Literal, is_many: bool) -> list[str]:
    slots = {role: term for role, term in literal.slots() if role != SUBJECT}
    words = []
    if OBJECT in slots:
        thing = slots.pop(OBJECT)
        if literal.verb == BE and "of" in slots and isinstance(thing, Const) and thing.sort is Sort.KIND:
            owner = slots.pop("of")
            is_role = bare(thing) == thing.text
            role = bare(thing) if is_many else singular(bare(thing))
            words.append(f"{possessive(owner)} {role}" if is_role else f"{thing.text} of {say_term(owner)}")
        else:
            words.append(one_of(thing) if literal.verb == BE and not is_many else say_term(thing))
    for role in sorted(slots, key=lambda role: (role != "of", role != "to", role.rstrip("+") in TIME_ROLES)):
        is_unmarked = role.rstrip("+") in (*TIME_ROLES, MANNER)
        words.append(say_term(slots[role]) if is_unmarked else f"{role.rstrip('+')} {say_term(slots[role])}")
    return words


def _conjugate(wording: str, is_many: bool, positive: bool) -> str:
    first, *rest = wording.split()
    if first in ("be", "was"):
        first = {"be": ("is", "are"), "was": ("was", "were")}[first][is_many]
    elif first == "have" and rest and rest[0] != verb_lemma(rest[0]):
        first = "have" if is_many else "has"
    elif first not in word_class("modals") | word_class("future"):
        is_past = verb_lemma(first) != first and first not in lemmas(first).get("VERB", ())
        if positive:
            return " ".join([first if is_many or is_past else inflect(first, "VBZ"), *rest])
        first, rest = (
            "did" if is_past else "do" if is_many else "does",
            [verb_lemma(first) if is_past else first, *rest],
        )
    return " ".join([first if positive else "cannot" if first == "can" else f"{first} not", *rest])


def say(formula: Formula) -> str:
    match formula:
        case Literal():
            return say_literal(formula)
        case Not(body):
            return f"it is not so that {say(body)}"
        case And(parts):
            return in_words([say(part) for part in parts])
        case Or(parts):
            return "either " + " or ".join(map(say, parts))
        case Implies(condition, conclusion):
            return f"if {say(condition)}, then {say(conclusion)}"
        case ForAll(variables, body):
            return _say_generic(body) or (
                say(body) if isinstance(body, Implies) else f"for every {_named(variables)}, {say(body)}"
            )
        case Exists(variables, body):
            return f"for some {_named(variables)}, {say(body)}"


def _named(variables: tuple[Var, ...]) -> str:
    return in_words([say_term(variable) for variable in variables])


def _say_generic(rule: Formula) -> str:
    """ "every dog needs a walk", where the rule is no more than that."""
    if not isinstance(rule, Implies) or not isinstance(rule.condition, Literal) or len(conjuncts(rule.conclusion)) > 1:
        return ""
    condition, conclusion = rule.condition, rule.conclusion
    if not (condition.is_a and condition.positive and isinstance(conclusion, Literal)):
        return ""
    kind, uses = condition.args[1], [each for literal in literals_of(rule) for each in literal.variables()]
    if not isinstance(kind, Const) or uses != [condition.subject] * 2 or conclusion.subject != condition.subject:
        return ""
    noun = singular(bare(kind)) if kind.sort is not Sort.QUALITY else f"{bare(kind)} thing"
    return say_literal(
        conclusion if conclusion.positive else ~conclusion, f"{'every' if conclusion.positive else 'no'} {noun}"
    )
