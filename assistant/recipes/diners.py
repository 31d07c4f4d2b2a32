"""What someone must not eat, dislikes and likes: read from whatever the user has said about them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.knowledge import filing, lexicon
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import is_recipe
from assistant.knowledge.kinds import ANY, falls_under
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import Statement
from assistant.knowledge.theory import Level
from assistant.language.readback import bare, say_term
from assistant.language.words import sentence_case
from assistant.logic.proofs import Link
from assistant.logic.syntax import BE, OBJECT, SUBJECT, USER, Const, Literal, Sort, Term, Var, literal
from assistant.logic.unification import substitute, unify
from assistant.recipes.cards import is_ingredient
from assistant.recipes.wishes import dietary, ruled_out_by

MAX_FACTS = 200
IMPLIED = 0.6


@dataclass(frozen=True)
class Restriction:
    """`is_strict` marks an allergy or the like, where a doubt is enough to keep a recipe back."""

    food: Const
    because: tuple[Statement, ...]
    is_strict: bool
    allowed: tuple[Term, ...] = ()


def restrictions_of(reasoner: Reasoner, diner: Term) -> list[Restriction]:
    base, diner = reasoner.base, reasoner.base.aliases.term(diner)

    def collect() -> list[Restriction]:
        eaten = [p.clause[0].args[1] for verb in dietary()["wording"]["eating"] for p in base.facts(_does(diner, verb))]
        found = {}
        for fact, because in _said_of(reasoner, diner):
            for food, is_strict in _ruled_out(fact):
                is_allergy = is_strict and fact.positive
                allowed = tuple(
                    each for each in eaten if not is_allergy and each != food and falls_under(base, each, food)
                )
                found[food, is_strict] = Restriction(food, because, is_strict, allowed)
        found |= {
            (each.food, True): each
            for each in _implied(reasoner, diner)
            if each.food not in {food for food, _ in found}
        }
        return sorted(found.values(), key=lambda each: not each.is_strict)

    return base.remembered(("restrictions", diner), collect)


def _implied(reasoner: Reasoner, diner: Term) -> Iterator[Restriction]:
    """No list has every wording ("sesame gives Bo hives"), so the model reads what links a diner with a food."""
    links = {}
    for statement, food in _linked_foods(reasoner.base, diner):
        claim = f"{sentence_case(bare(food))} is bad for {'me' if diner == USER else say_term(diner)}."
        is_own = statement.said.count(" ") < 25 and diner == USER
        reading = statement.said if is_own else f"{sentence_case(statement.text)}.", claim
        links[Link(statement.text, f"no {food.key}", (reading,))] = Restriction(_as_food(food), (statement,), True)
    weights = reasoner.scoring.weigh(list(links))
    return (restriction for restriction, weight in zip(links.values(), weights, strict=True) if weight >= IMPLIED)


def _linked_foods(base: KnowledgeBase, diner: Term) -> Iterator[tuple[Statement, Const]]:
    """From facts that no wording settles, and from the condition of "if Bo eats sesame, ..."."""
    wording = dietary()["wording"]
    facts = [
        (premise, fact)
        for premise in base.facts_about(diner, MAX_FACTS)
        if not any(_ruled_out(fact := premise.clause[0])) and fact.verb not in wording["harmless"]
    ]
    conditions = [
        (rule, each)
        for rule in base.rules.all
        for each in rule.clause[:-1]
        if not each.positive and each.subject == diner and each.verb in wording["does_not"]
    ]
    for premise, each in facts + conditions:
        for term in () if any(map(is_recipe, each.args)) else each.args:
            if isinstance(term, Const) and term != diner and is_ingredient(term.key):
                yield base.get(premise.statement or 0), term


def likings_of(base: KnowledgeBase, diners: Iterable[Term]) -> dict[Const, Statement]:
    patterns = (_does(base.aliases.term(diner), verb) for diner in diners for verb in dietary()["wording"]["likes"])
    liked = ((premise.clause[0].args[1], premise) for pattern in patterns for premise in base.facts(pattern))
    foods = {_as_food(thing): premise for thing, premise in liked if isinstance(thing, Const)}
    return {
        food: base.get(premise.statement or 0)
        for food, premise in foods.items()
        if is_ingredient(food.key) or food.key in dietary()["qualities"] or is_recipe(food)
    }


def everyone_with_restrictions(base: KnowledgeBase) -> list[Term]:
    """Anyone whom a restriction could be about."""
    wording = dietary()["wording"]
    patterns = [_does(Var("?who"), verb) for verb in wording["avoids"] + wording["follows"] if verb != "have"]
    patterns += [_does(Var("?who"), "have").put(OBJECT, each) for each in _conditions_had(base)]
    patterns += [~_does(Var("?who"), verb) for verb in wording["cannot"] + wording["does_not"]]
    patterns += [_does(Var("?who"), BE).put("to", Var("?what"))]
    facts = [premise.clause[0] for pattern in patterns for premise in base.facts(pattern)]
    people = (fact.subject for fact in facts if not fact.subject.key.startswith("<recipe") and any(_ruled_out(fact)))
    return list(dict.fromkeys(people))


def _conditions_had(base: KnowledgeBase) -> list[Const]:
    """From the index's keys, because recipes have thousands of things."""
    endings = tuple(dietary()["wording"]["allergy_nouns"] + ["disease", "diet"])
    keys = base.keys_after(filing.slot(_does(ANY, "have"), OBJECT))
    return [Const(key, key, Sort.KIND) for key in keys if key.endswith(endings) or key in dietary()["conditions"]]


def _does(who: Term, verb: str) -> Literal:
    return literal(verb, {SUBJECT: who, OBJECT: Var("?what")} if verb != BE else {SUBJECT: who, OBJECT: ANY})


def _said_of(reasoner: Reasoner, diner: Term) -> Iterator[tuple[Literal, tuple[Statement, ...]]]:
    """Facts about the diner, and what rules conclude of them, each with the statements behind it."""
    base = reasoner.base
    for premise in base.facts_about(diner):
        if premise.clause[0].subject == diner:
            yield premise.clause[0], (base.get(premise.statement or 0),)
    for rule in base.rules.all:
        *conditions, conclusion = rule.clause
        bindings = unify(conclusion, conclusion.put(SUBJECT, diner))
        if bindings is None:
            continue
        claim = substitute(conclusion, bindings)
        if claim.is_ground and any(_ruled_out(claim)):
            for proof in reasoner.prove(claim, Level.BUILT_IN).proofs:
                yield claim, tuple(base.get(each.statement) for each in proof.premises() if each.statement)
        elif len(conditions) == 1 and conclusion.subject == diner and conditions[0].subject in claim.args[1:]:
            # "Won't eat anything spicy", "avoids whatever has nuts"
            role = claim.roles[claim.args.index(conditions[0].subject)]
            yield claim.put(role, conditions[0].args[-1]), (base.get(rule.statement or 0),)


def _ruled_out(fact: Literal) -> Iterator[tuple[Const, bool]]:
    wording, thing = (
        dietary()["wording"],
        fact.get("with") if fact.verb == BE and fact.get("with") else fact.get(OBJECT) or fact.get("on"),
    )
    if not isinstance(thing, Const):
        return
    last_word = thing.key.split()[-1]
    if fact.positive and last_word in wording["allergies"] + wording["allergy_nouns"]:
        causes = [food for role in ("to", "of") if isinstance(food := fact.get(role), Const)]
        yield from ((_as_food(food), True) for food in causes or _named_in(thing))
    elif fact.positive and fact.verb in wording["follows"]:
        named = [term.key.removeprefix("only ") for term in fact.args[1:]]
        # "A vegetarian household", "diagnosed with coeliac disease"
        named += [key.partition(" ")[0] for key in named if key.partition(" ")[2] in wording["after_a_diet"]]
        yield from (
            (food, key in dietary()["conditions"] or "free" in key) for key in named for food in ruled_out_by(key)
        )
    elif fact.verb == "have" and not is_ingredient(thing.key):
        return
    elif fact.verb in (wording["avoids"] if fact.positive else wording["cannot"] + wording["does_not"]):
        yield _as_food(thing), fact.verb in wording["cannot"] or fact.verb.startswith("must")


def _named_in(condition: Term) -> list[Const]:
    """The nut of "a severe nut allergy"; the lactose of "lactose intolerant"."""
    *front, last = condition.key.split()
    if last not in dietary()["wording"]["allergies"] + dietary()["wording"]["allergy_nouns"] or not front:
        return []
    foods = [lexicon.food_term(mention.food.name) for mention in lexicon.mentions(" ".join(front))]
    return foods or [Const(front[-1], front[-1], Sort.KIND)]


def _as_food(term: Const) -> Const:
    key = term.key.removesuffix(" food").removesuffix(" dish") if not lexicon.lookup(term.key) else term.key
    key = dietary()["avoided_as"].get(key, key)
    return (
        term
        if term.key.startswith("<")
        else Const(key, bare(term), Sort.QUALITY if key in dietary()["qualities"] else Sort.KIND)
    )
