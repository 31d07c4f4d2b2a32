"""A subject, a verb and the fields after them, as literals."""

from collections.abc import Callable
from datetime import date

from assistant.dialogue.references import VARIABLES, References
from assistant.knowledge import lexicon
from assistant.knowledge.dishes import is_recipe
from assistant.language import nouns
from assistant.language.dates import anchored
from assistant.language.readback import MANNER, bare
from assistant.language.spelling import is_english, mend
from assistant.language.verbs import CALLED, Verb
from assistant.language.words import fold, inflect, is_plural, lemmas, noun_key, singular, verb_lemma, word_class
from assistant.logic.syntax import BE, HAVE, OBJECT, SUBJECT, Const, Literal, Owned, Sort, Term, Var, has, is_a, literal

WHERE, WHEN = "<where>", "<when>"  # stand for whichever role holds the answer
Slots = dict[str, Term]
Lookup = Callable[[str, str], Term]


def pieces_of(fields: list[str]) -> list[str]:
    """The fields, cut so that it does not matter where the converter put its bars."""
    pieces: list[str] = []
    for field in fields:
        portion, _, food = nouns.split_article(field)[1].partition(" of ")
        field = food if food and portion.lower() in word_class("portions") else field
        opening, rest = nouns.split_preposition(field)
        is_whole = (
            lexicon.lookup(nouns.split_article(rest)[1]) or nouns.amount(field) or (nouns.time_role(rest) and opening)
        )
        front, _, last = field.rpartition(" ")
        if front and last.endswith("ly") and set(lemmas(last)) == {"ADV"} and set(lemmas(front)) != {"ADV"}:
            pieces += [*pieces_of([front]), last]
        else:
            pieces += [field] if is_whole else nouns.split_phrases(field)
    whole: list[str] = []
    for piece in pieces:
        # In "to the analysis of algorithms", the "of" belongs to the phrase before it and not to the verb.
        is_part = piece.startswith("of ") and whole and nouns.split_preposition(whole[-1])[0]
        whole += [f"{whole.pop()} {piece}"] if is_part else [piece]
    return whole


class Atoms:
    """`lookup` gives the term for a phrase in a role; it knows the sentence's quantifiers and gaps."""

    def __init__(self, references: References, lookup: Lookup) -> None:
        self.references, self.lookup = references, lookup

    def build(self, subject: Term, verb: Verb, fields: list[str]) -> list[Literal]:
        slots: Slots = {SUBJECT: subject}
        pieces = pieces_of(fields)
        if (verb.key == HAVE or any(p.startswith("with ") for p in pieces)) and pieces[-1:] in (["in it"], ["in them"]):
            pieces.pop()
        for at, piece in enumerate(pieces):
            if verb.key == BE and verb.positive and _starts_new_claim(slots, piece):
                return [*self.build(subject, verb, pieces[:at]), *self.build(subject, verb, pieces[at:])]
            for role, term in self._slots(piece, verb, slots).items():
                slots[role + "+" * sum(each.rstrip("+") == role for each in slots)] = term
        return _in_one_form(literal(verb.key, slots, verb.positive, verb.wording))

    def _slots(self, piece: str, verb: Verb, filled: Slots) -> Slots:
        if fold(piece) in ("where", "when"):
            return {WHERE if fold(piece) == "where" else WHEN: self.lookup("what", OBJECT)}
        piece = anchored(piece, date.today()) or piece
        preposition, phrase = nouns.split_preposition(piece)
        if (
            OBJECT not in filled
            and nouns.amount(piece)
            and not nouns.time_role(phrase)
            and preposition not in ("about",)
        ):
            preposition, phrase = "", piece
        if preposition in ("in", "on", "at") and (role := nouns.time_role(phrase)):
            return {role: Const(noun_key(nouns.split_article(phrase)[1]), piece, Sort.KIND)}
        if preposition:
            return {preposition: self.lookup("what" if fold(phrase) == "where" else phrase, preposition)}
        if fold(phrase).split()[0] in ("every", "each") and (role := nouns.time_role(phrase)):
            return {role: Const(noun_key(phrase.partition(" ")[2] or phrase), phrase, Sort.KIND)}
        if OBJECT in filled:
            return {nouns.time_role(phrase) or MANNER: self.lookup(phrase, MANNER)}
        if verb.key == CALLED and not is_gap(phrase):
            return {OBJECT: nouns.name(phrase)}
        if verb.key == BE and not verb.positive and isinstance(filled[SUBJECT], Var) and self._is_person(phrase):
            return {OBJECT: nouns.name(phrase)}  # everyone except Wystan
        return self.complement(phrase) if verb.key.split()[-1] == BE else {OBJECT: self.lookup(phrase, OBJECT)}

    def _is_person(self, phrase: str) -> bool:
        known = self.references.base.known(fold(phrase))
        is_known_name = isinstance(known, Const) and known.sort is Sort.NAME
        return phrase not in VARIABLES and (
            is_known_name or (nouns.looks_named(phrase) and not is_english(fold(phrase)))
        )

    def complement(self, phrase: str) -> Slots:
        """What follows "is" describes; it does not refer."""
        if is_gap(phrase) or phrase in VARIABLES or fold(phrase) in word_class("first_person"):
            return {OBJECT: self.lookup(phrase, OBJECT)}
        if fold(phrase).startswith(("one of the ", "among the ")):
            return {OBJECT: nouns.common(singular(phrase.partition(" the ")[2]), "a")}
        # In "Jo is her husband", her is anyone but Jo.
        if owned := self.references.possessed(phrase.removeprefix("one of "), SUBJECT if " own " in phrase else OBJECT):
            owner = self.lookup(owned[0].key, "of") if owned[0].key in word_class("wh") else owned[0]
            return {OBJECT: owned[1], "of": owner}
        article, noun = nouns.split_article(phrase)
        if article in word_class("definite"):
            return {OBJECT: Const(noun_key(noun), f"the {noun}", Sort.KIND)}
        is_known = self.references.base.known(noun_key(noun))
        return {
            OBJECT: nouns.description(phrase if is_known else " ".join(map(mend, lexicon.respelled(phrase).split())))
        }


def _starts_new_claim(filled: Slots, piece: str) -> bool:
    """ "A singer in the choir" is a singer, and is in the choir. "The treasurer at the club" is one claim."""
    kind = filled.get(OBJECT)
    if not (isinstance(kind, Const) and kind.sort is Sort.KIND) or kind.text.startswith("the ") or "of" in filled:
        return False
    preposition, phrase = nouns.split_preposition(piece)
    is_place = preposition in word_class("containers") and not nouns.time_role(phrase)
    return (is_place or _is_participle(fold(piece))) and (is_plural(kind.text) or kind.text.startswith(("a ", "an ")))


def is_gap(phrase: str) -> bool:
    return fold(phrase).split()[0] in word_class("wh")


def _in_one_form(fact: Literal) -> list[Literal]:
    """Passives, "made with" and "in the pie" are stored as the plainer sentences that they amount to."""
    slots = dict(fact.slots())
    word = slots[OBJECT].key if OBJECT in slots else ""
    places = [role for role in fact.roles if role in word_class("places") - {"to"}]
    if fact.verb in ("put", "add") and OBJECT in slots and is_recipe(dish := fact.args[-1]):
        return [_signed(has(dish, slots[OBJECT]), fact)]
    if fact.verb in word_class("storing") and fact.positive and OBJECT in slots and places and fact.is_ground:
        return [fact, literal(BE, {SUBJECT: slots[OBJECT], places[0]: slots[places[0]]})]
    is_dish = is_recipe(fact.subject) or (fact.subject.key.startswith("?") and fact.verb == "use")
    if fact.verb in word_class("needing") and is_dish and len(slots) == 2 and lexicon.lookup(fact.args[1].key):
        return [_signed(has(fact.subject, fact.args[1]), fact)]
    if fact.verb == HAVE and OBJECT in slots and word.split()[-1] == "allergy":
        allergy = thing.noun if isinstance(thing := slots[OBJECT], Owned) else thing
        named = [lexicon.food_term(each.food.name) for each in lexicon.mentions(allergy.key)]
        causes = [slots["to"]] if "to" in slots else named
        allergic = Literal(BE, (SUBJECT, OBJECT), (fact.subject, nouns.description("allergic")), fact.positive)
        return [allergic.put("to", each) for each in causes] or [fact]
    if fact.verb.split()[-1] != BE:
        return [fact]
    if fact.verb == BE and fact.roles == (SUBJECT, "in") and is_recipe(slots["in"]):
        return [_signed(has(slots["in"], fact.subject), fact)]
    if fact.verb == BE and word == "made" and len(slots) == 3 and fact.roles[2] in ("with", "of", "from", "out of"):
        return [_signed(has(fact.subject, fact.args[2]), fact)]
    if (
        fact.verb == BE
        and word in ("type", "kind", "sort")
        and fact.roles == (SUBJECT, OBJECT, "of")
        and isinstance(wider := slots["of"], Const)
    ):
        return [
            _signed(
                is_a(
                    fact.subject,
                    nouns.common(bare(wider), "" if lexicon.lookup(wider.key) or is_plural(wider.text) else "a"),
                ),
                fact,
            )
        ]
    if fact.verb == BE and word in ("located", "situated") and places:
        return [literal(BE, {role: term for role, term in slots.items() if role != OBJECT}, fact.positive)]
    if "by" in slots and _is_participle(word) and not nouns.time_role(slots["by"].key):
        verb, modal = verb_lemma(word), fact.verb.removesuffix(BE)
        del slots[OBJECT]
        slots[SUBJECT], slots[OBJECT] = slots.pop("by"), fact.subject
        return [
            literal(modal + verb, slots, fact.positive, inflect(verb, "VBD") if fact.wording == "was" else modal + verb)
        ]
    if fact.positive and "with" in slots and getattr(slots.get(OBJECT), "sort", None) is Sort.KIND:
        if word not in word_class("symmetric"):
            part = slots.pop("with")
            return [literal(fact.verb, slots, True, fact.wording), has(fact.subject, part)]
    return [fact]


def _signed(plain: Literal, like: Literal) -> Literal:
    return plain if like.positive else ~plain


def _is_participle(word: str) -> bool:
    is_verb = "VERB" in lemmas(word) or (word.endswith("ed") and not is_english(word))
    return is_verb and (word.endswith("ed") or word == inflect(verb_lemma(word), "VBN"))
