"""Random noun and verb phrases that know both how they are said and how they are framed."""

import random
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from lemminflect import getInflection

_ONSETS = "b bl br ch d dr f fl fr g gl gr h j k kr l m n p pl pr qu r s sh sk sl sn st t th tr v w y z zh".split()
_VOWELS = "a a e e i i o o u ai ea oo ou ie y".split()
_ENDINGS = "n l r s k t m p x nd rt sh ck ll th lt nk mp ff st a o i e ia us et en ix".split()
_CONTRACTED = {"can": "can't", "will": "won't"}


@cache
def vocabulary() -> dict[str, list[str]]:
    lists = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    return {name: [word.replace("_", " ") for word in words.split()] for name, words in lists.items()}


@cache
def inflect(phrase: str, tag: str) -> str:
    *front, last = phrase.split()
    return " ".join([*front, getInflection(last, tag)[0]])


def indefinite(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


@dataclass(frozen=True)
class Predicate:
    """A verb phrase. `verb` is "be" or a base form; `plural_fields` agree with a plural subject."""

    verb: str
    fields: tuple[str, ...] = ()
    plural_fields: tuple[str, ...] | None = None
    modal: str = ""
    past: bool = False
    negated: bool = False
    contracted: bool = False

    def positive(self) -> "Predicate":
        return replace(self, negated=False)

    def said(self, person: str = "it") -> tuple[str, str]:
        """The words and the frame after a subject that agrees like `person`: it, they or I."""
        auxiliary, verb = self.auxiliary(person), "" if self.verb == "be" else self.verb
        if self.negated:
            short = self.contracted and auxiliary != "am"
            spoken = f"{_CONTRACTED.get(auxiliary, auxiliary + 'n' + chr(39) + 't') if short else auxiliary + ' not'}"
            words = f"{spoken} {verb}"
            framed = f"{'' if auxiliary in ('do', 'does') else auxiliary} not {verb}"
        elif self.modal or self.verb == "be":
            words = framed = f"{auxiliary} {verb}"
        else:
            words = framed = inflect(verb, "VBD") if self.past else inflect(verb, "VBZ") if person == "it" else verb
        return " ".join([words.strip(), *self.rest(person)]), " | ".join([framed.strip(), *self.rest(person)])

    def asked(self, subject: str, person: str = "it") -> tuple[str, str]:
        auxiliary, verb = self.auxiliary(person), "" if self.verb == "be" else self.verb
        framed = verb if auxiliary in ("do", "does") else f"{auxiliary} {verb}".strip()
        words = " ".join(filter(None, [auxiliary, subject, verb, *self.rest(person)]))
        return words, " | ".join([framed, *self.rest(person)])

    def auxiliary(self, person: str) -> str:
        if self.verb == "be":
            return {"it": "is", "they": "are", "I": "am"}[person]
        return self.modal or ("did" if self.past else "does" if person == "it" else "do")

    def rest(self, person: str) -> tuple[str, ...]:
        return self.plural_fields if person == "they" and self.plural_fields else self.fields


class Phrases(random.Random):
    def pick(self, *lists: str) -> str:
        return self.choice(vocabulary()[self.choice(lists)])

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def one(self, *options: str) -> str:
        return self.choice(options)

    def invented(self) -> str:
        syllables = [self.choice(_ONSETS) + self.choice(_VOWELS) for _ in range(self.choice((1, 1, 2, 2)))]
        return self.one("", "", "", "", "a", "e", "i", "o") + "".join(syllables) + self.choice(_ENDINGS)

    def name(self) -> str:
        return self.invented().capitalize() if self.chance(0.55) else self.pick("names")

    def noun(self) -> str:
        noun = self.invented() if self.chance(0.15) else self.pick("people", "things", "animals")
        return f"{self.pick('adjectives')} {noun}" if self.chance(0.12) else noun

    def adjective(self) -> str:
        return self.invented() + self.one("y", "ish", "ous", "ic") if self.chance(0.08) else self.pick("adjectives")

    def food(self) -> str:
        return self.invented() if self.chance(0.1) else self.pick("foods")

    def individual(self) -> str:
        roll = self.random()
        if roll < 0.55:
            return self.name()
        if roll < 0.82:
            return f"the {self.pick('animals', 'things')}"
        if roll < 0.84:
            return self.one("a_b", "x#1", "me@home.org", "c++", "[/i", "~/notes", "db-02", "R2")
        owner = self.one("my", "my", "our", f"{self.name()}'s", f"my {self.pick('roles')}'s")
        return f"{owner} {self.pick('roles', 'roles', 'things')}"

    def thing(self) -> str:
        roll = self.random()
        if roll < 0.45:
            return self.individual()
        return indefinite(self.noun()) if roll < 0.7 else inflect(self.noun(), "NNS") if roll < 0.85 else self.food()

    def location(self) -> str:
        if self.chance(0.4):
            return f"in {self.pick('places') if self.chance(0.7) else self.invented().capitalize()}"
        return f"{self.pick('prepositions')} the {self.pick('things')}"

    def amount(self) -> str:
        number = self.choice((self.randint(2, 99), self.randint(1, 40) * 25))
        return f"${number}" if self.chance(0.2) else f"{number} {self.pick('units')}"

    def predicate(self, negation: float = 0.2, target: str = "") -> Predicate:
        """Any verb phrase; with `target`, one that ends in it."""
        plain = self._relation(target) if target or self.chance(0.55) else self._property()
        if plain.verb != "be" and self.chance(0.25):
            plain = replace(plain, modal=self.pick("modals")) if self.chance(0.6) else replace(plain, past=True)
        return replace(plain, negated=self.chance(negation), contracted=self.chance(0.5))

    def simple_predicate(self, cast: list[str]) -> Predicate:
        """The plain phrases of logic puzzles, over a small cast."""
        negated = self.chance(0.2)
        if self.chance(0.5):
            return Predicate("be", (self.adjective(),), negated=negated)
        return Predicate(self.pick("transitive"), (self.choice(cast),), negated=negated)

    def _property(self) -> Predicate:
        roll, noun = self.random(), self.noun()
        if roll < 0.35:
            return Predicate("be", (self.adjective(),))
        if roll < 0.7:
            return Predicate("be", (indefinite(noun),), (inflect(noun, "NNS"),))
        if roll < 0.8:
            return Predicate("be", (self.location(),))
        if roll < 0.86:
            bound = self.one("", "more than ", "less than ", "over ", "under ", "at least ")
            return Predicate(self.one("cost", "take", "weigh", "need"), (bound + self.amount(),))
        return Predicate(self.pick("intransitive"), (self.pick("times"),) if self.chance(0.25) else ())

    def _relation(self, target: str) -> Predicate:
        roll = self.random()
        if roll < 0.6:
            verb = self.invented() if self.chance(0.05) else self.pick("transitive")
            extra = () if target or self.chance(0.75) else (self.one(self.location(), self.pick("times")),)
            return Predicate(verb, (target or self.thing(), *extra))
        word, preposition = self.pick("linking" if roll < 0.85 else "relational").split()
        phrase = f"{preposition} {target or self.one(self.individual(), self.pick('places'))}"
        return Predicate(word, (phrase,)) if roll < 0.85 else Predicate("be", (word, phrase))
