"""What a noun phrase refers to, given the base and the conversation so far."""

import re
from dataclasses import replace

from assistant.dialogue.context import Context, Mention
from assistant.dialogue.pronouns import AmbiguousError, Pronouns, pronoun_class
from assistant.knowledge import filing, lexicon
from assistant.knowledge.base import KnowledgeBase, terms_of
from assistant.knowledge.dishes import is_recipe, recipes_called, recipes_with
from assistant.knowledge.kinds import ANY, falls_under
from assistant.language import nouns
from assistant.language.readback import bare, say_term
from assistant.language.spelling import is_english
from assistant.language.words import english, fold, is_plural, lemmas, noun_key, word_class
from assistant.logic.syntax import SUBJECT, USER, Const, Owned, Sort, Term, Var, has, is_a, is_ground, literal

VARIABLES = ("X", "Y", "Z", "W")
_POSSESSIVE = re.compile(r"(.+?)(?:'s|(?<=s)') (?!.*(?:'s|s') )(.+)")


class References:
    """`settled` holds the user's answers to "who do you mean?"."""

    def __init__(self, base: KnowledgeBase, context: Context, settled: dict[str, Term]) -> None:
        self.base, self.context, self.settled = base, context, settled
        self.mentions: list[Mention] = []
        self.pronouns = Pronouns(base, context, self.mentions)

    def terms(self, phrase: str, role: str = SUBJECT) -> list[Term]:
        """One term, or several for "they" and "my sisters"."""
        word = fold(phrase)
        if word in self.settled:
            return [self.settled[word]]
        if phrase in VARIABLES:
            return [Var(phrase)]
        if word in word_class("first_person"):
            return [USER]
        if pronoun_class(word):
            return [self._individual(mention) for mention in self.pronouns.resolve(word, role)]
        if quantity := nouns.amount(phrase):
            return [quantity]
        if recipe := self.recipe(phrase, role):
            return [recipe]
        if owned := self.possessed(phrase):
            relation, _, name = owned[1].text.partition(" ")
            if (
                name
                and noun_key(relation) in {*english()["family"], *word_class("symmetric")}
                and " " not in name
                and not lemmas(fold(name))
            ):
                return self.terms(name, role)  # my uncle Ravi
            return self._possessions(phrase, *owned)
        article, noun = nouns.split_article(phrase)
        if article in word_class("definite"):
            return self._definite(phrase, noun)
        return [self.kind(noun, article) if article else self._bare(phrase, role)]

    def kind(self, noun: str, article: str = "") -> Const:
        known = self.base.known(noun_key(noun))
        return nouns.common(noun if known else lexicon.respelled(noun), article)

    def possessed(self, phrase: str, role: str = SUBJECT) -> tuple[Term, Const] | None:
        """The owner and the noun of "my boss's wife" or "the capital of Peru"."""
        first, _, rest = phrase.partition(" ")
        pieces = nouns.split_phrases(phrase)
        if found := _POSSESSIVE.fullmatch(phrase):
            owner, noun = found.groups()
        elif rest and fold(first) in word_class("first_possessives") | word_class("possessive_pronouns"):
            owner, noun = "me" if fold(first) in word_class("first_possessives") else first, rest
        elif rest and first.endswith("s") and self._lacks_apostrophe(first[:-1], rest):
            owner, noun = first[:-1], rest
        elif len(pieces) == 2 and fold(first) == "the" and pieces[1].startswith("of ") and not lexicon.lookup(rest):
            return self.terms(pieces[1][3:])[0], replace(nouns.common(pieces[0][4:]), text=f"the {pieces[0][4:]}")
        else:
            return None
        if fold(owner) in word_class("wh"):
            return Var(fold(owner)), nouns.common(noun)
        return self.terms(owner, role)[0], nouns.common(
            noun.removeprefix("own ").removeprefix("new ").removeprefix("current ")
        )

    def _lacks_apostrophe(self, stem: str, noun: str) -> bool:
        """ "nevins sister" """
        known, is_role = (
            self.base.known(fold(stem)),
            noun_key(noun) in {*english()["family"], *word_class("single_roles")},
        )
        return (isinstance(known, Const) and known.sort is Sort.NAME) or (is_role and not is_english(fold(stem + "s")))

    def recipe(self, phrase: str, role: str = SUBJECT) -> Const | None:
        """A bare "pesto" as an object is the food; "the pesto" and "my pesto" are the user's recipe."""
        first, _, rest = phrase.partition(" ")
        is_pointed = bool(rest) and fold(first) in word_class("definite") | word_class("first_possessives")
        if role != SUBJECT and not is_pointed and lexicon.lookup(phrase):
            return None
        found = recipes_called(self.base, phrase) or (recipes_called(self.base, rest) if is_pointed else [])
        if (
            not found
            and (is_pointed or " " in phrase)
            and not self.base.known(noun_key(rest if is_pointed else phrase))
        ):
            title = rest if is_pointed else phrase
            found = [each for each in recipes_with(self.base, title) if _could_be_short_for(title, each, is_pointed)]
        return self._one_of(phrase, [*found]) if found else None  # type: ignore[return-value]

    def _one_of(self, phrase: str, options: list[Term]) -> Term:
        recent = (mention.term for sentence in self.context.sentences[:1] for mention in sentence)
        just_named = list(dict.fromkeys(term for term in recent if term in options))
        if len(options) > 1 and len(just_named) != 1:
            raise AmbiguousError(phrase, options[:9])
        return just_named[0] if just_named else options[0]

    def _individual(self, mention: Mention) -> Term:
        """ "It", after "I bought a bike", is that bike and not every bike."""
        term = mention.term
        if not isinstance(term, Const) or term.sort is not Sort.KIND or mention.is_generic:
            return term
        noun = nouns.common(bare(term))
        return Owned(mention.owner, noun) if mention.owner else nouns.common(bare(term), "the")

    def holders(self, noun: Const, owner: Term | None = None) -> list[Term]:
        """Who is stated to be somebody's sister, or "the treasurer"."""
        if owner is None:
            facts = [premise.clause[0] for premise in self.base.facts(is_a(ANY, noun))]
            return [fact.subject for fact in facts if say_term(fact.args[1]).startswith("the ")]
        roles = [premise.clause[0] for premise in self.base.facts(is_a(ANY, Var("?role")).put("of", owner))]
        exact = [fact.subject for fact in roles if fact.args[1] == noun]
        named = exact or [fact.subject for fact in roles if falls_under(self.base, fact.args[1], noun)]
        kept = (premise.clause[0].args[1] for premise in self.base.facts(has(owner, ANY)))
        pets = [
            each for each in kept if getattr(each, "sort", None) is Sort.NAME and falls_under(self.base, each, noun)
        ]
        return list(dict.fromkeys([*named, *pets]))

    def _possessions(self, phrase: str, owner: Term, noun: Const) -> list[Term]:
        if not is_ground(owner):
            return [Owned(owner, noun)]
        owner = self.base.aliases.term(owner)
        if holders := self.holders(noun, owner):
            return holders if is_plural(noun.text) else [self._one_of(phrase, holders)]
        mine = [each for each in self.base.owned(noun.key) if self.base.aliases.term(each.owner) == owner]
        if Owned(owner, noun) in mine:
            return [Owned(owner, noun)]
        if options := mine or [Owned(owner, each) for each in self._belongings(owner, noun)]:
            return [self._one_of(phrase, [*options])]
        shared = self.base.known(noun.key)
        if owner == USER and isinstance(shared, Const) and shared.sort is Sort.THING:
            return [shared]
        return (self.holders(noun) if owner == USER else []) or [Owned(owner, noun)]

    def _belongings(self, owner: Term, noun: Const) -> list[Const]:
        """ "Our Skoda", after "we own a green Skoda"."""
        patterns = (literal(verb, {SUBJECT: owner, "object": ANY}) for verb in sorted(word_class("possessing")))
        things = (premise.clause[0].args[1] for pattern in patterns for premise in self.base.facts(pattern))
        return list(dict.fromkeys(nouns.common(bare(each)) for each in things if each.key.endswith(f" {noun.key}")))

    def _definite(self, phrase: str, noun: str) -> list[Term]:
        known = self.base.known(noun_key(noun)) or self.base.known(fold(noun))
        if holders := self.holders(nouns.common(noun)) or self.holders(nouns.common(noun), USER):
            if not (isinstance(known, Const) and self._is_subject(known)):
                return holders if is_plural(noun) else [self._one_of(phrase, holders)]
        owned = self.base.owned(noun_key(noun))
        if owned and not (known and self._is_subject(known)):
            mine = [each for each in owned if each.owner == USER and each.noun.key == noun_key(noun)]
            return [self._one_of(phrase, [*(mine or owned)])]
        if isinstance(known, Const) and known.sort is Sort.NAME:
            return [known]
        return [self.kind(noun, "the")]

    def _is_subject(self, term: Term) -> bool:
        return any(premise.clause[0].subject == term for premise in self.base.facts_about(term))

    def _full_names(self, phrase: str) -> list[Term]:
        """ "Carlos" for Carlos Reyes, "Okafor" for Dr Okafor."""
        terms = terms_of(self.base.filed_under(filing.short_name(fold(phrase)), 200))
        elders = filter(None, (self.base.known(f"{title} {fold(phrase)}") for title in sorted(word_class("elders"))))
        return list(dict.fromkeys([*(term for term in terms if filing.short_form(term) == fold(phrase)), *elders]))

    def _bare(self, phrase: str, role: str) -> Term:
        """A name is matched as typed, never corrected and never made singular."""
        known = self.base.known(fold(phrase))
        if isinstance(known, Const) and known.sort is Sort.NAME:
            return known
        if not known and role == SUBJECT and (full := self._full_names(phrase)):
            return self._one_of(phrase, full)
        is_kin = phrase.istitle() and noun_key(phrase) in english()["family"] and not is_plural(phrase)
        if is_kin and (relatives := self.holders(nouns.common(phrase), USER)):
            return self._one_of(phrase, relatives)  # "Mum", once she has a name
        last = fold(phrase).split()[-1]
        is_word = "NOUN" in lemmas(last) or bool(lexicon.lookup(phrase))
        is_common_plural = is_word and is_plural(last) and (role == SUBJECT or self.base.known(noun_key(phrase)))
        if nouns.looks_named(phrase) and not (is_common_plural and self.base.known(noun_key(phrase))):
            return nouns.name(phrase)
        if " " not in phrase and not is_word and not self.base.known(noun_key(phrase)):
            mended = lexicon.respelled(phrase) if role != SUBJECT else phrase
            if mended == phrase and (role == SUBJECT or (last.endswith("s") and not is_english(last))):
                return nouns.name(phrase)
        return self.kind(phrase)


def _could_be_short_for(phrase: str, recipe: Const, is_pointed: bool) -> bool:
    """ "The stew" for "Cajun catfish stew", but "the garlic" is not "Garlic shrimp"."""
    words, title = lexicon.words_of(phrase), lexicon.words_of(recipe.text)
    return is_recipe(recipe) and (
        (is_pointed and words[-1] == title[-1]) or (len(words) > 1 and not lexicon.lookup(phrase))
    )
