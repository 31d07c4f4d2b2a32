"""Who "she", "it" and "they" are. Where two would do, the user is asked."""

from collections.abc import Iterator

from assistant.dialogue.context import Context, Mention
from assistant.errors import UnclearError
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import is_recipe, recipes_called
from assistant.knowledge.kinds import ANY, ancestors
from assistant.language.readback import bare, say_term
from assistant.language.words import english, in_words, is_plural, word_class
from assistant.logic.syntax import OBJECT, SUBJECT, USER, Const, Owned, Sort, Term, Var, is_a

PRONOUN_CLASSES = ("masculine", "feminine", "neuter", "plural_pronouns")


class AmbiguousError(UnclearError):
    def __init__(self, phrase: str, options: list[Term]) -> None:
        super().__init__(
            f'Who or what do you mean by "{phrase}": {in_words([say_term(each) for each in options], "or")}?'
        )
        self.phrase, self.options = phrase, options


def pronoun_class(word: str) -> str:
    is_pointing = word in ("this", "that", "that one", "this one")
    return "neuter" if is_pointing else next((name for name in PRONOUN_CLASSES if word in word_class(name)), "")


class Pronouns:
    """`current` holds what the sentence in hand has mentioned so far."""

    def __init__(self, base: KnowledgeBase, context: Context, current: list[Mention]) -> None:
        self.base, self.context, self.current = base, context, current
        self._excluded: set[Term] = set()

    def resolve(self, word: str, role: str = SUBJECT) -> list[Mention]:
        kind = pronoun_class(word)
        subjects = [each.term for each in self.current if each.role == SUBJECT]
        # In "Ada calls her", her is anyone but Ada.
        self._excluded = {USER, *(subjects[-1:] if role != SUBJECT and "sel" not in word else ())}
        found = (
            self._several() if kind == "plural_pronouns" else self._thing() if kind == "neuter" else self._person(kind)
        )
        if not found:
            raise UnclearError(f'Who or what do you mean by "{word}"? Please say it again with the name.')
        if len(found) > 1 and kind != "plural_pronouns":
            raise AmbiguousError(word, [mention.term for mention in found])
        if kind in ("masculine", "feminine"):
            self.context.genders[found[0].term] = kind
        return found

    def _sentences(self) -> Iterator[list[Mention]]:
        for sentence in (self.current, *self.context.sentences):
            first = {mention.term: mention for mention in reversed(sentence) if mention.term not in self._excluded}
            yield list(first.values())[::-1]

    def _person(self, gender: str) -> list[Mention]:
        for sentence in self._sentences():
            people = [each for each in sentence if _could_be_person(each) and self._gender(each.term) in (gender, "")]
            sure = [each for each in people if self._gender(each.term)]
            free = [each for each in people if each.owner is None and each.role in (SUBJECT, OBJECT)]
            named = [each for each in free if each.role == SUBJECT or _is_name(each.term)]
            if found := sure or named or [each for each in people if _is_name(each.term)]:
                return found
        return []

    def _thing(self) -> list[Mention]:
        for sentence in self._sentences():
            things = [
                each for each in sentence if not self._gender(each.term) and not _is_many(each) and _is_thing(each.term)
            ]
            subjects = [each for each in things if each.role == SUBJECT]
            unnamed = [each for each in things if each.role in (SUBJECT, OBJECT) and not _is_name(each.term)]
            if found := [each for each in subjects if each in unnamed] or unnamed or subjects[-1:] or things[:1]:
                recipes = (
                    recipes_called(self.base, bare(each.term))
                    if each.role == SUBJECT and not is_recipe(each.term)
                    else []
                    for each in found
                )
                return [
                    Mention(named[-1], SUBJECT) if named else each for each, named in zip(found, recipes, strict=True)
                ]
        return []

    def _several(self) -> list[Mention]:
        gathered: dict[Term, Mention] = {}
        for sentence in self._sentences():
            subjects = [each for each in sentence if each.role == SUBJECT]
            if not gathered and (
                many := [each for each in subjects if _is_many(each)] or list(filter(_is_many, sentence))
            ):
                if len(subjects) < 2 or many[0] in subjects:
                    return many[:1]
            people = [each for each in sentence if _is_name(each.term) and _could_be_person(each)]
            for group in (subjects, [each for each in people if each.role == OBJECT], people):
                if not gathered and len(group) > 1:
                    return group
            gathered |= {each.term: each for each in subjects}
            if len(gathered) > 1:
                return list(gathered.values())[::-1]
        return list(gathered.values())

    def _gender(self, term: Term) -> str:
        roles = [premise.clause[0].args[1] for premise in self.base.facts(is_a(term, ANY).put("of", Var("?whose")))]
        own = [bare(term).lower().split()[0], term.noun.key if isinstance(term, Owned) else term.key]
        words = {word.split()[-1] for word in (*own, *(each.key for each in roles), *ancestors(self.base, term, False))}
        by_word = "masculine" if words & word_class("men") else "feminine" if words & word_class("women") else ""
        return by_word or self.context.genders.get(term, "")


def _is_name(term: Term) -> bool:
    return isinstance(term, Const) and term.sort is Sort.NAME


def _is_thing(term: Term) -> bool:
    noun = term.noun if isinstance(term, Owned) else term
    is_relative = noun.key in english()["family"]
    return isinstance(noun, Const) and noun.sort not in (Sort.QUALITY, Sort.AMOUNT) and not is_relative


def _is_many(mention: Mention) -> bool:
    return not _is_name(mention.term) and is_plural(bare(mention.term)) and not mention.term.key.startswith("<")


def _could_be_person(mention: Mention) -> bool:
    is_place = mention.role in word_class("containers")
    return not (is_place or _is_many(mention) or mention.is_generic or mention.term.key.startswith("<"))
