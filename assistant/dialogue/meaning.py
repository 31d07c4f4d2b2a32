"""Frames as formulas: lists spread out, quantifiers given their scope, references resolved."""

import re
from dataclasses import dataclass, field, replace
from itertools import combinations, product

from assistant.dialogue.atoms import Atoms, is_gap, pieces_of
from assistant.dialogue.context import Mention
from assistant.dialogue.pronouns import pronoun_class
from assistant.dialogue.references import VARIABLES, References
from assistant.errors import UnclearError
from assistant.knowledge.lexicon import mentions
from assistant.language import nouns
from assistant.language.frames import Frame, Node, frames_of, split_field
from assistant.language.verbs import Verb, read_verb, tidied
from assistant.language.words import fold, is_plural, lemmas, noun_key, singular, with_article, word_class
from assistant.logic.formulas import Exists, ForAll, Formula, Implies, all_of, any_of, conjuncts, iff, literals_of
from assistant.logic.syntax import BE, HAVE, OBJECT, SUBJECT, Const, Literal, Sort, Term, Var, is_ground
from assistant.logic.unification import variables_of

_TWO_THINGS = re.compile(r" and (?=(?:the|an?|my|our|his|her|their) )(?!a half)")
MAX_COMBINATIONS = 200
_PLAIN_BE, _PLAIN_HAVE = Verb(BE, BE), Verb(HAVE, HAVE)
_DUMMY = Const("<it>", "it")
_MEASURES = ("age", "amount", "height", "weight", "price", "time", "size", "length")
_UNIVERSAL = ("all", "every", "each")


@dataclass
class Gap:
    """The unknown of a who, what or which question."""

    variable: Var
    noun: str = ""
    restriction: list[Literal] = field(default_factory=list)

    @property
    def wants_amount(self) -> bool:
        return noun_key(self.noun) in _MEASURES if self.noun else False


class Meaning:
    """The meaning of one statement or question."""

    def __init__(self, references: References, node: Node, asking: bool = False) -> None:
        self.references, self.asking = references, asking
        self.certainty = 1.0
        self.gaps: dict[str, Gap] = {}
        self._atoms = Atoms(references, self._term)
        self._frames = list(frames_of(node))
        self._used = {
            word.removesuffix("'s") for f in self._frames for text in (f.subject, *f.rest) for word in text.split()
        }
        self._universals: list[tuple[Var, list[Literal]]] = []
        self._witnesses: dict[str, tuple[Var, list[Literal]]] = {}
        subjects = [fold(each.subject) for each in self._frames if each.subject.startswith("all ")]
        self._shared: dict[str, tuple[Var, list[Literal]] | None] = {
            each: None for each in subjects if subjects.count(each) > 1
        }
        self.formula = self._closed(self._node(node))

    @property
    def existential(self) -> Formula:
        """The question as "is there any...?"."""
        restrictions = (each for gap in self.gaps.values() for each in gap.restriction)
        variables = tuple(gap.variable for gap in self.gaps.values())
        return Exists(variables, all_of(self.formula, *restrictions)) if variables else self.formula

    def _closed(self, formula: Formula) -> Formula:
        shared = [each for each in self._shared.values() if each]
        if conditions := [each for _, restriction in shared for each in restriction]:
            more, then = ((formula.condition,), formula.conclusion) if isinstance(formula, Implies) else ((), formula)
            formula = Implies(all_of(*conditions, *more), then)
        for variable, restriction in self._witnesses.values():
            formula = self._witnessed(formula, variable, restriction)
        free = tuple(
            each for each in variables_of(literals_of(formula)) if each.key in VARIABLES and each.key in self._used
        )
        if self.gaps and not self.asking:
            raise UnclearError("Is that a question? Please end it with a question mark.")
        if free and isinstance(formula, Implies) and not set(free) <= {*variables_of(literals_of(formula.condition))}:
            raise UnclearError("I could not tell whom that rule is about. Please put it another way.")
        formula = _without_vacuous_conditions(formula)
        if free and self.asking and not isinstance(formula, Implies):
            return Exists(free, formula)
        return ForAll(free, formula) if free else formula

    def _witnessed(self, formula: Formula, variable: Var, restriction: list[Literal]) -> Formula:
        if isinstance(formula, Implies):
            if variable in variables_of(literals_of(formula.condition)):
                return ForAll((variable,), Implies(all_of(*restriction, formula.condition), formula.conclusion))
            return Implies(formula.condition, self._witnessed(formula.conclusion, variable, restriction))
        return Exists((variable,), all_of(*restriction, formula))

    def _node(self, node: Node) -> Formula:
        if isinstance(node, Frame):
            return self._frame(node)
        parts = [self._node(part) for part in node.parts]
        if node.connective == ">":
            return Implies(all_of(*parts[:-1]), parts[-1])
        return iff(*parts) if node.connective == "=" else any_of(*parts) if node.connective == "OR" else all_of(*parts)

    def _frame(self, frame: Frame) -> Formula:
        frame = tidied(frame)
        verb = read_verb(frame.verb)
        self.certainty = min(self.certainty, verb.certainty)
        fields = " | ".join(frame.rest)
        rest = [each.strip() for each in f"{verb.spill} {fields}".split("|") if each.strip()]
        subjects, either = split_field(frame.subject)
        if not self.asking and all(map(self._is_generic, subjects)) and not frame.verb.split()[0].endswith("s"):
            subjects = [f"all {each}" for each in subjects]
        if len(subjects) > 1 and not either and (role := _reciprocal_role(verb, rest)):
            pairs = combinations(subjects, 2)
            return all_of(
                *(part for one, other in pairs for part in self._about(one, verb, [role[0], f"{role[1]} {other}"]))
            )
        parts = [part for subject in subjects for part in self._about(subject, verb, rest)]
        return any_of(*parts) if either else all_of(*parts)

    def _is_generic(self, phrase: str) -> bool:
        """A bare plural, such as "Pensioners", that the converter left unmarked."""
        word, base = fold(phrase), self.references.base
        is_noun = "NOUN" in lemmas(word) or getattr(base.known(noun_key(word)), "sort", None) is Sort.KIND
        return is_noun and is_plural(word) and not base.known(word) and not self.references.recipe(phrase)

    def _about(self, phrase: str, verb: Verb, rest: list[str]) -> list[Formula]:
        is_weather = bool({*fold(" ".join([verb.key, *rest])).split()} & word_class("weather"))
        if fold(phrase) == "it" and (is_weather or (rest and nouns.time_role(rest[0]) and len(self._frames) > 1)):
            return [self._predicate(_DUMMY, verb, rest)]
        if pronoun_class(fold(phrase)) and fold(phrase) not in self.references.settled:
            mention = self.references.pronouns.resolve(fold(phrase))[0]
            phrase = f"all {mention.term.text}" if mention.is_generic and isinstance(mention.term, Const) else phrase
        results = []
        outer = len(self._universals)
        for subject in self._terms(phrase, SUBJECT):
            results.append(self._quantified(self._predicate(subject, verb, rest), outer))
        return results

    def _quantified(self, body: Formula, outer: int) -> Formula:
        universals, self._universals = self._universals[outer:], self._universals[:outer]
        conditions = [each for _, restriction in universals for each in restriction]
        rule = Implies(all_of(*conditions), body) if conditions else body
        return ForAll(tuple(variable for variable, _ in universals), rule) if universals else body

    def _predicate(self, subject: Term, verb: Verb, rest: list[str]) -> Formula:
        choices = [self._items(each) for each in rest]
        variants = list(product(*(items for items, _ in choices)))
        if len(variants) > MAX_COMBINATIONS:
            raise UnclearError("That is too many things at once. Please split it up.")
        parts = [all_of(*self._literals(subject, verb, list(fields))) for fields in variants]
        is_either = any(either for _, either in choices) and verb.positive
        return any_of(*parts) if is_either else all_of(*parts)

    def _items(self, text: str) -> tuple[list[str], bool]:
        """A field's items, each with the preposition of the first, and with "them" spelled out."""
        items, either = split_field(_TWO_THINGS.sub(", ", text))
        preposition = nouns.split_preposition(items[0])[0]
        spelled = []
        for item in items:
            own, phrase = nouns.split_preposition(item)
            opening = f"{own or preposition} ".lstrip()
            is_group = pronoun_class(fold(phrase)) == "plural_pronouns" and own != "in"
            group = self.references.terms(phrase, OBJECT) if is_group else []
            self.references.settled |= {f"them{n}": term for n, term in enumerate(group)}
            spelled += [f"{opening}them{n}" for n in range(len(group))] or [opening + phrase]
        return spelled, either

    def _literals(self, subject: Term, verb: Verb, fields: list[str]) -> list[Literal]:
        denial, _, denied = fields[0].partition(" ") if fields else ("", "", "")
        if (
            denied
            and not nouns.amount(fields[0])
            and (denial in ("not", "no") or (denial == "without" and verb.key == BE))
        ):
            # "is | cheap / not new", "has | no car", "is | without a car"
            verb = replace(_PLAIN_HAVE if denial == "without" else verb, positive=not verb.positive)
            fields = [denied, *fields[1:]]
        literals = self._atoms.build(subject, verb, fields)
        for each in literals:
            owner = each.subject if each.verb in word_class("possessing") and is_ground(each.subject) else None
            described = {OBJECT} if each.verb == BE else set()
            self.references.mentions += [
                Mention(term, role, owner if role == OBJECT else None)
                for role, term in each.slots()
                if is_ground(term) and role not in (*described, "when", "time", SUBJECT)
            ]
        return literals

    def _term(self, phrase: str, role: str) -> Term:
        return self._terms(phrase, role)[0]

    def _terms(self, phrase: str, role: str) -> list[Term]:
        phrase = "all people" if fold(phrase) in ("everyone", "everybody", "everything") else phrase
        first, _, noun = phrase.partition(" ")
        if is_gap(phrase):
            return [self._gap(noun)]
        if role != SUBJECT and fold(first) in ("anything", "everything") and noun:
            first, noun = "all", noun
        if noun and fold(first) in _UNIVERSAL:
            noun = nouns.split_article(noun.removeprefix("of "))[1]
            if named := self._named_group(noun, role):
                return named
            if fold(phrase) in self._shared:
                # "All members pay or all members help" is how "each member pays or helps" may come out.
                shared = self._shared[fold(phrase)] = self._shared[fold(phrase)] or self._restricted(noun)
                self._used.add(shared[0].key)
                return [shared[0]]
            self._universals.append(self._restricted(noun))
            self.references.mentions += [Mention(nouns.common(noun), role, is_generic=True)] * (role == SUBJECT)
            return [self._universals[-1][0]]
        if noun and fold(first) == "some" and role == SUBJECT:
            if fold(noun) not in self._witnesses:
                self._witnesses[fold(noun)] = self._restricted(noun)
            return [self._witnesses[fold(noun)][0]]
        terms = self.references.terms(phrase, role)
        self.references.mentions += [Mention(term, role) for term in terms if role == SUBJECT and is_ground(term)]
        return terms

    def _named_group(self, noun: str, role: str) -> list[Term]:
        """ "All dragon soup" is just that recipe, and "all Rex" is just Rex."""
        known = self.references.base.known(fold(noun))
        is_name = isinstance(known, Const) and known.sort is Sort.NAME and known.text[0].isupper()
        has_role = is_name and known and any(p.clause[0].get("of") for p in self.references.base.facts_about(known))
        named = self.references.recipe(noun, role) or (known if has_role and noun[0].isupper() else None)
        self.references.mentions += [Mention(named, role)] if named else []
        return [named] if named else []

    def _gap(self, noun: str) -> Var:
        key = noun_key(noun) if noun else ""
        if key not in self.gaps:
            gap = self.gaps[key] = Gap(Var(f"?gap{len(self.gaps)}"), noun)
            gap.restriction = self._restriction(gap.variable, noun) if noun and not gap.wants_amount else []
        return self.gaps[key].variable

    def _restricted(self, noun: str) -> tuple[Var, list[Literal]]:
        taken = {variable.key for variable, _ in (*self._universals, *self._witnesses.values())} | self._used
        variable = Var(next(name for name in (*"XYZWVU", *(f"V{n}" for n in range(999))) if name not in taken))
        return variable, self._restriction(variable, noun)

    def _restriction(self, variable: Var, noun: str) -> list[Literal]:
        """ "People in the shed" restricts to being in the shed; "green things" to being green."""
        head, *qualifiers = pieces_of([noun])
        *adjectives, last = head.split()
        bound = [each for each in qualifiers if each.startswith("of ")]
        descriptions = (
            [[" ".join(adjectives)]] * bool(adjectives)
            if fold(last) in word_class("anything")
            else [[_as_noun(head), *bound]]
        )
        loose = [[each] for each in qualifiers if each not in bound]
        return [
            each
            for fields in (*descriptions, *loose)
            for each in (
                self._atoms.build(variable, _PLAIN_HAVE, [fields[0][5:]])
                if fields[0].startswith("with ")
                else self._atoms.build(variable, _PLAIN_BE, fields)
            )
        ]


def _as_noun(head: str) -> str:
    """What follows "every" is a noun, even where the word could be an adjective."""
    if (
        nouns.split_article(head)[0]
        or is_plural(head)
        or fold(head).split()[0] in word_class("first_possessives")
        or "'" in head
    ):
        return head
    is_mass = fold(head).split()[-1] in word_class("uncounted") or mentions(head)
    return (
        f"any {head}"
        if is_mass
        else with_article(head[0].lower() + head[1:] if lemmas(fold(head).split()[0]) else head)
    )


def _reciprocal_role(verb: Verb, rest: list[str]) -> tuple[str, str] | None:
    """ "Al and Bo are cousins" says that Al is a cousin of Bo."""
    rest = [each for each in rest if not each.endswith("each other")]
    if verb.key != BE or len(rest) != 1 or noun_key(rest[0]) not in word_class("symmetric"):
        return None
    return (with_article(singular(rest[0])), "of") if is_plural(rest[0]) else (rest[0], "to")


def _without_vacuous_conditions(formula: Formula) -> Formula:
    """Nobody tells sayso that Ada is a person, so a rule must not wait for it."""
    if not isinstance(formula, Implies):
        return formula
    kept = [each for each in conjuncts(formula.condition) if not _is_vacuous(each)]
    return Implies(all_of(*kept), formula.conclusion) if kept else formula.conclusion


def _is_vacuous(part: Formula) -> bool:
    is_sorting = isinstance(part, Literal) and part.is_a and part.positive and isinstance(part.subject, Var)
    return is_sorting and isinstance(part, Literal) and part.args[1].key in word_class("anything")
