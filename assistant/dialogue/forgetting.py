"""Forgetting retires statements, and can be undone. Erasing cannot."""

import re
from collections.abc import Sequence

from assistant.dialogue.atoms import WHEN, WHERE
from assistant.dialogue.consequences import following_from
from assistant.dialogue.context import Context
from assistant.dialogue.explanation import statements_in
from assistant.knowledge import filing
from assistant.knowledge.base import KnowledgeBase, now
from assistant.knowledge.dishes import RECIPE
from assistant.knowledge.reasoner import Reasoner, about_anything
from assistant.knowledge.statements import Statement
from assistant.knowledge.theory import Level
from assistant.language.readback import TIME_ROLES, say
from assistant.language.words import counted, in_words, word_class
from assistant.logic.formulas import Formula
from assistant.logic.syntax import SUBJECT, Literal, Term, Var, is_a, literal
from assistant.logic.unification import unify
from assistant.replies import Kind, Reply, reply
from assistant.text import shortened

MAX_LISTED = 8
MAX_PARAPHRASES = 10


def matching(reasoner: Reasoner, formula: Formula) -> list[Statement]:
    """Statements that say this, or say it with more detail."""
    base = reasoner.base
    condition, claim = about_anything(formula)
    if isinstance(condition, Literal) and condition.is_a and isinstance(claim, Literal):
        return base.same_as(Statement(formula)) + matching(reasoner, claim.put(SUBJECT, condition.args[1]))
    if not isinstance(formula, Literal):
        return base.same_as(Statement(formula))
    wanted = next((role for role in formula.roles if role in (WHERE, WHEN)), None)
    slots = {role: term for role, term in base.aliases.apply(formula).slots() if role != wanted}
    pattern = literal(formula.verb, slots, formula.positive)
    needed = word_class("places") if wanted == WHERE else TIME_ROLES
    shapes = [
        each
        for each in base.shapes(pattern.verb, pattern.positive)
        if set(slots) <= set(each) and (not wanted or set(each) & set(needed))
    ]
    fuller = (
        literal(pattern.verb, {role: slots.get(role, Var(role)) for role in each}, pattern.positive) for each in shapes
    )
    found = [base.get(premise.statement or 0) for each in fuller for premise in base.facts(each)]
    rules = (
        rule
        for rule, head in base.rules.matching(pattern)
        if len(rule.clause) == 2
        and rule.clause[0] == ~is_a(head.subject, pattern.subject)
        and unify(head, pattern) is not None
    )
    return found + [base.get(rule.statement or 0) for rule in rules]


def about(base: KnowledgeBase, term: Term) -> list[Statement]:
    names = base.aliases.names_of(base.aliases.term(term))
    return list({each.id: each for name in names for each in base.filed_under(filing.MENTIONS + name.key)}.values())


def forget(reasoner: Reasoner, statements: Sequence[Statement], formulas: Sequence[Formula] = ()) -> Reply:
    """Retire the statements, and any other that merely restates one of the formulas."""
    base = reasoner.base
    cards = [each.fact.subject for each in statements if each.fact and each.fact.args[-1] == RECIPE]
    gone = list(
        {each.id: each for each in (*statements, *(fact for card in cards for fact in about(base, card)))}.values()
    )
    rested = following_from(reasoner, gone[:50])
    base.retire(gone)
    notes = [note for formula in formulas for note in _other_routes(reasoner, formula, gone)]
    if not gone:
        return reply(Kind.CLARIFY, " ".join(notes) or "I have nothing like that stored. /list shows what I have.")
    lost = [text for fact, text in list(rested.items())[:MAX_LISTED] if not reasoner.prove(fact, Level.STATED).proofs]
    texts = [each.text for each in gone[:MAX_LISTED]] + [f"{len(gone) - MAX_LISTED} more"] * (len(gone) > MAX_LISTED)
    lines = [f"Forgotten: {'; '.join(texts)}.", *[f"It no longer follows that {in_words(lost)}."] * bool(lost), *notes]
    return reply(Kind.FORGOT, "\n".join(lines))


def _other_routes(reasoner: Reasoner, formula: Formula, gone: list[Statement]) -> list[str]:
    base = reasoner.base
    if isinstance(formula, Literal) and not formula.is_ground:
        return []
    for _ in range(MAX_PARAPHRASES):
        proofs = reasoner.prove(formula, Level.BUILT_IN).proofs or reasoner.prove(formula, Level.MODEL).proofs
        if not proofs:
            break
        used = statements_in(base, proofs[0])
        if not (len(used) == 1 and used[0].fact and _says_the_same(reasoner, used[0].fact, formula)):
            source = in_words([f'"{each.text}"' for each in used]) or "general knowledge"
            return [
                f'That {say(formula)} still follows from {source}. If it is untrue, say "that\'s wrong" and what is so.'
            ]
        base.retire(used)
        gone += used
    return []


def _says_the_same(reasoner: Reasoner, stored: Literal, formula: Formula) -> bool:
    """Other words for the same thing, as opposed to a narrower fact such as "has a beagle" for "has a dog"."""
    if not isinstance(formula, Literal):
        return False
    is_reworded = (stored.verb, stored.roles) != (formula.verb, formula.roles) or set(stored.args) == set(formula.args)
    pairs = [(a, b) for a, b in zip(formula.args, stored.args, strict=False) if a != b]
    return is_reworded or all(reasoner.prove(is_a(a, b), Level.MODEL).proofs for a, b in pairs)


def undo(reasoner: Reasoner, context: Context) -> Reply:
    undone = reasoner.base.undo()
    if undone is None:
        return reply(Kind.OTHER, "There is nothing to undo.")
    said, removed, restored = undone
    context.told, context.answer_is_latest = (), False
    counts = [
        f"{counted(len(ids), 'statement')} {verb}"
        for ids, verb in ((removed, "removed"), (restored, "restored"))
        if ids
    ]
    return reply(Kind.UNDONE, f'Undid "{shortened(said)}": {" and ".join(counts)}.')


def erasable(base: KnowledgeBase, text: str) -> list[int]:
    pattern = _whole_words(text)
    return [
        r.id for r in base.store.statements.search(retired=True) if pattern.search(r.text) or pattern.search(r.body)
    ]


def erase(base: KnowledgeBase, text: str) -> Reply:
    """The caller compacts the file once this has been committed."""
    store, pattern, ids = base.store, _whole_words(text), erasable(base, text)
    store.statements.erase(ids, now())
    for record in store.statements.search(retired=True):
        if pattern.search(record.said):
            store.statements.reword(record.id, record.text)
    store.statements.blank_changes([id_ for id_, said in store.statements.changes() if pattern.search(said)])
    store.transcript.remove(
        [
            turn.id
            for turn in store.transcript.latest()
            if pattern.search(f"{turn.said} {turn.reply}".replace("\\n", " "))
        ]
    )
    store.caches.clear()
    store.vectors.discard()
    base.forget_caches()
    return reply(
        Kind.FORGOT,
        f"Erased {counted(len(ids), 'statement')} for good, with their history, their chat lines and the caches.",
    )


def _whole_words(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE)
