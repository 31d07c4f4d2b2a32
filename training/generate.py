"""Generated examples of every intent, built on the statement shapes."""

import re

from training.examples import Example
from training.phrases import Phrases, indefinite, inflect
from training.statements import FACTS, RULES, Pair, Shape, clause, fact, generic, listed, numeral_fact, subject


def _draw(r: Phrases, shapes: dict[Shape, int]) -> Pair:
    return r.choices(list(shapes), list(shapes.values()))[0](r)


def statement(r: Phrases) -> Pair:
    words, frames = _draw(r, FACTS | RULES)
    return f"{words}.", f"tell: {frames}"


def yes_no(r: Phrases) -> Pair:
    if r.chance(0.4):
        words, frames = _draw(r, {fact: 8, numeral_fact: 1, generic: 2})
        opener = r.one(*["True or false: "] * 4, "is it true that ", "do you know if ")
        if opener.endswith(": "):
            words, frames = _capitalised(words, frames)
        return f"{opener}{words}{'.' if ':' in opener else '?'}", f"ask: {frames}"
    if r.chance(0.08):
        who, role = r.name(), f"{r.name()}'s {r.pick('roles')}"
        return f"is {who} {role}?", f"ask: {who} | is | {role}"
    who, person = subject(r)
    framed = who
    if r.chance(0.2):
        who, person = r.choice(((inflect(r.noun(), "NNS"), "they"), (r.pick("foods").removesuffix("s"), "it")))
        framed = f"all {who}"
    words, frame = r.predicate(0).asked(who, person)
    return f"{words}?", f"ask: {framed} | {frame}"


def wh_question(r: Phrases) -> Pair:
    (who, person), plural, wh = subject(r), inflect(r.noun(), "NNS"), r.one("who", "what")
    predicate = r.predicate(0.12)
    gap_words, gap_frame = r.predicate(0, "@").asked(who, person)
    gap_words, verb = gap_words.removesuffix(" @"), r.pick("intransitive", "transitive")
    does, place = "does" if person == "it" else "do", r.one("where", "where", "when")
    words, frames = r.choice((
        clause(wh, predicate),
        clause(f"which {plural}", predicate, "they", f"what {plural}"),
        (f"{wh} {gap_words}", f"{who} | {gap_frame.replace('@', wh)}"),
        (f"{r.one('which', 'what')} {plural} {gap_words}", f"{who} | {gap_frame.replace('@', 'what ' + plural)}"),
        (f"{place} {does} {who} {verb}", f"{who} | {verb} | {place}"),
        (f"how many {plural} {gap_words}", f"{who} | {gap_frame.replace('@', 'what ' + plural)}"),
    ))  # fmt: skip
    return f"{words}?", f"{'count' if words.startswith('how many') else 'ask'}: {frames}"


def correction(r: Phrases) -> Pair:
    opener = r.one(
        "that's wrong, ", "that's wrong, ", "no, ", "actually, ", "wrong, ", "correction: ", "no that's not right, ",
        "nope, ", "sorry, I meant ", "not true, ", "you're wrong: ", "actually ",
    )  # fmt: skip
    food, kind, not_ = r.food(), r.pick("foods", "dishes", "styles"), r.one("", "", "not ")
    words, frames = r.choice((
        _draw(r, {fact: 2, generic: 1}),
        _draw(r, {fact: 2, generic: 1}),
        (f"{food} is {not_}{kind}", f"all {food} | is {not_}| {kind}"),
        (f'"Q1" {"does not count" if not_ else "counts"} as "Q2"', f"Q1 | {'not count' if not_ else 'counts'} as | Q2"),
    ))  # fmt: skip
    return f"{opener}{words}.", f"wrong: {frames}"


def revision(r: Phrases) -> Pair:
    words, frames = _draw(r, {fact: 3, generic: 1})
    if r.chance(0.45):
        return (
            f"{r.one('', 'please ')}{r.one('forget that', 'forget that', 'delete the fact that')} {words}.",
            f"forget: {frames}",
        )
    if r.chance(0.3):
        return f"{r.one('I wonder if', 'suppose', 'imagine', 'what if', r.name() + ' thinks that')} {words}.", "none:"
    return (
        f"{words} {r.one('any more', 'anymore') if 'not ' in frames else r.one('now', 'these days')}.",
        f"change: {frames}",
    )


def recipe(r: Phrases) -> Pair:
    dish = (
        r.invented()
        if r.chance(0.15)
        else f"{r.one(r.food(), r.pick('styles'), r.name() + chr(39) + 's')} {r.pick('dishes')}"
    )
    dish = r.one(dish, dish[0].upper() + dish[1:])
    foods = [r.food() for _ in range(r.randint(2, 6))]
    said = r.one(listed(r, foods), listed(r, foods), ", ".join(foods))
    words = r.one(
        f"Recipe: {dish}, with {said}", f"Recipe: {dish}, with {said}", f"recipe - {dish}: {said}",
        f"{dish} is made with {said}", f"I make {dish} with {said}", f"new recipe: {dish} ({said})",
    )  # fmt: skip
    time = f"{r.randint(1, 12) * 5} {r.one('min', 'minutes')}" if r.chance(0.15) else ""
    return f"{words}{time and ', ' + time}.", f"recipe: {dish} | {', '.join(foods)}{time and ' | ' + time}"


def wish(r: Phrases) -> Pair:
    styles = [r.pick("styles", "styles", "foods") for _ in range(r.choice((0, 1, 1, 2)))]
    head = r.one(r.pick("dishes"), r.pick("meals"), "recipe", "dish")
    food, other, name = r.food(), r.food(), r.name()
    tails = r.sample([
        (f"with {food}", food), (f"with {food} or {other}", f"{food} / {other}"), (f"for {name}", f"for {name}"),
        (f"{r.one('without', 'with no', 'but no', 'that does not have')} {other}", f"not {other}"),
        (f"in under {(minutes := r.randint(2, 12) * 5)} minutes", f"under {minutes} minutes"),
    ], r.choice((0, 1, 1, 2)))  # fmt: skip
    opener = r.one("I'd like", "I want", "suggest", "find me", "can I have", "give me", "I need", "have we got")
    words = " ".join([opener, indefinite(" ".join([*styles, head])), *(tail[0] for tail in tails)])
    aspects = [*styles, *([] if head in ("recipe", "dish") else [head]), *(tail[1] for tail in tails)]
    return f"{words}{'?' if opener in ('can I have', 'have we got') else '.'}", f"want: {'; '.join(aspects)}".strip()


def _capitalised(words: str, frames: str) -> Pair:
    """Capitalise the sentence, and its first word where the frames open by copying it."""
    first = words.split()[0].rstrip(",")
    if first not in ("all", "some", "who", "what", "where", "when"):
        label, colon, body = frames.rpartition(": ")
        opening = rf"^((?:all |X \| is \| )?){re.escape(first)}(?!\w)"
        if colon or "|" in body:
            frames = label + colon + re.sub(opening, lambda found: found[1] + first[0].upper() + first[1:], body)
    return words[0].upper() + words[1:], frames


INTENTS: dict[Shape, int] = {statement: 62, yes_no: 11, wh_question: 8, correction: 6, revision: 4, recipe: 4, wish: 5}


def generate(r: Phrases) -> Example:
    words, line = _draw(r, INTENTS)
    return Example(*_capitalised(" ".join(words.split()), " ".join(line.split())))
