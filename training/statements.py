"""Generated statements. Each shape returns a sentence, without its full stop, and its frames."""

from collections.abc import Callable
from dataclasses import replace

from training.phrases import Phrases, Predicate, indefinite, inflect

Pair = tuple[str, str]
Shape = Callable[[Phrases], Pair]


def subject(r: Phrases) -> Pair:
    """A subject and the pronoun that it agrees like."""
    if r.chance(0.2):
        return r.choice((("I", "I"), ("I", "I"), ("we", "they"), ("she", "it"), ("he", "it"), ("it", "it")))
    return r.individual(), "it"


def clause(who: str, predicate: Predicate, person: str = "it", framed_as: str = "") -> Pair:
    words, frame = predicate.said(person)
    return f"{who} {words}", f"{framed_as or who} | {frame}"


def join(pairs: list[Pair], word: str, connective: str) -> Pair:
    return word.join(" ".join(pair[0].split()) for pair in pairs), connective.join(pair[1] for pair in pairs)


def listed(r: Phrases, items: list[str], word: str = "and") -> str:
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])}{',' if len(items) > 2 and r.chance(0.3) else ''} {word} {items[-1]}"


def fact(r: Phrases) -> Pair:
    who, person = subject(r)
    return clause(who, r.predicate(), person)


def numeral_fact(r: Phrases) -> Pair:
    noun = r.one(f"{r.adjective()} number", f"{r.name()} {r.pick('things')}", r.noun())
    complement = r.one(indefinite(noun), r.adjective())
    return clause(str(r.randint(2, 300)), Predicate("be", (complement,), negated=r.chance(0.3)))


def two_facts(r: Phrases) -> Pair:
    who, person = subject(r)
    second = fact(r) if r.chance(0.4) else clause("", r.predicate(), person, who)
    return join([clause(who, r.predicate(), person), second], r.one(" and ", " and ", " but ", ", and "), "; ")


def many_subjects(r: Phrases) -> Pair:
    names, predicate = [r.name() for _ in range(r.choice((2, 2, 3)))], r.predicate(0)
    roll = r.random()
    if roll < 0.6:
        return clause(listed(r, names), predicate, "they", ", ".join(names))
    if roll < 0.8:
        return clause(f"either {listed(r, names, 'or')}", predicate, "it", " / ".join(names))
    frame = clause(", ".join(names), replace(predicate, negated=True))[1]
    return f"neither {' nor '.join(names)} {predicate.said()[0]}", frame


def many_objects(r: Phrases) -> Pair:
    who, person = subject(r)
    verb = r.one("be", r.pick("transitive"), r.pick("transitive"))
    make = r.choice((r.adjective, lambda: indefinite(r.noun()))) if verb == "be" else r.choice((r.food, r.thing))
    items = [make() for _ in range(r.choice((2, 2, 3, 4)))]
    opener, word, mark = r.choice((("", "and", ", "), ("", "and", ", "), ("", "or", " / "), ("either ", "or", " / ")))
    spoken = framed = Predicate(verb, negated=r.chance(0.2) and word == "or" and not opener, contracted=True)
    if r.chance(0.12):
        spoken, framed, opener, word = Predicate(verb), Predicate(verb, negated=True), "neither ", "nor"
    field = (", " if framed.negated else mark).join(items)
    return (
        f"{clause(who, spoken, person)[0]} {opener}{listed(r, items, word)}",
        f"{clause(who, framed, person)[1]} | {field}",
    )


def described(r: Phrases) -> Pair:
    name, role = r.name(), f"{r.one('my', 'our', r.name() + chr(39) + 's')} {r.pick('roles')}"
    (words, frame), (side_words, side_frame) = r.predicate().said(), r.predicate(0.1).said()
    kind = indefinite(r.noun())
    return r.choice((
        (f"{role} {name} {words}", f"{name} | is | {role}; {name} | {frame}"),
        (f"{name}, {role}, {words}", f"{name} | is | {role}; {name} | {frame}"),
        (f"{name}, who {side_words}, {words}", f"{name} | {side_frame}; {name} | {frame}"),
        (f"{name} is {kind} {r.one('who', 'that')} {words}", f"{name} | is | {kind}; {name} | {frame}"),
        (f"{role} is {r.one('', '', 'called ', 'named ')}{name}", f"{name} | is | {role}"),
    ))  # fmt: skip


def generic(r: Phrases) -> Pair:
    noun, predicate = r.noun(), r.predicate()
    if r.chance(0.5):
        kind = r.noun()
        is_a = Predicate("be", (indefinite(kind),), (inflect(kind, "NNS"),))
        predicate = r.choice((is_a, Predicate("be", (r.adjective(),), negated=r.chance(0.4))))
    plural, roll = inflect(noun, "NNS"), r.random()
    if roll < 0.5:
        return clause(r.one(plural, plural, plural, f"all {plural}"), predicate, "they", f"all {plural}")
    if roll < 0.82:
        said = r.one(f"every {noun}", f"each {noun}", f"every {noun}", f"each {noun}", f"any {noun}", indefinite(noun))
        return clause(said, predicate.positive() if said[0] == "a" else predicate, "it", f"all {noun}")
    if roll < 0.88:
        return clause(f"some {plural}", predicate, "they")
    word, person = r.choice(((plural, "they"), (noun, "it")))
    frame = clause(f"all {word}", replace(predicate, negated=True), person)[1]
    return clause(f"no {word}", predicate.positive(), person)[0], frame


def adjective_rule(r: Phrases) -> Pair:
    adjectives = ", ".join(r.adjective() for _ in range(r.choice((1, 2))))
    opener = r.one("", "all ") + f"{adjectives} {r.one('things', 'people')}"
    words, frame = clause(opener, Predicate("be", (r.adjective(),), negated=r.chance(0.2)), "they", "X")
    return words, f"X | is | {adjectives} > {frame}"


def puzzle_rule(r: Phrases) -> Pair:
    """If-then over one variable and a few constants, which must stay constants."""
    cast = [r.one(f"the {r.pick('animals')}", f"the {r.pick('animals')}", r.name()) for _ in range(3)]
    opener, pronoun, person = r.choice((("something", "it", "it"), ("someone", "they", "they")))
    has_variable = r.chance(0.78)

    def later() -> Pair:
        if has_variable and r.chance(0.65):
            return clause(pronoun, r.simple_predicate(cast), person, "X")
        return clause(r.choice(cast), r.simple_predicate(cast))

    first, who = r.simple_predicate(cast), "X" if has_variable else r.choice(cast)
    conditions = [clause(opener if has_variable else who, first, "it", who)]
    if first.verb == "be" and not first.negated and r.chance(0.5):
        also, negation = r.adjective(), r.one("", "", "not ")
        conditions.append((negation + also, f"{who} | is {negation}| {also}"))
    elif r.chance(0.55):
        conditions.append(later())
    (if_words, if_frames), (then_words, then_frame) = join(conditions, " and ", " AND "), later()
    return f"if {if_words}{r.one(' then', ' then', ' then', ', then', ',')} {then_words}", f"{if_frames} > {then_frame}"


def _several(r: Phrases, person: str, negation: float = 0.12) -> Pair:
    parts = [clause("", r.predicate(negation), person, "X") for _ in range(r.choice((1, 1, 1, 2)))]
    return join(parts, " and ", " AND ")


def relative_rule(r: Phrases) -> Pair:
    noun = r.noun()
    plural, link = inflect(noun, "NNS"), r.one("who", "that")
    opener, kind, person = r.choice((
        (r.one("anyone who", "everyone who", "whoever", "anything that", "whatever", "everything that"), "", "it"),
        (r.one("people who", "those who", "all people who", "things that"), "", "they"),
        (f"{r.one('every', 'any', 'each')} {noun} {link}", noun, "it"),
        (f"{indefinite(noun)} {link}", indefinite(noun), "it"),
        (f"{r.one('', 'all ')}{plural} {link}", plural, "they"),
    ))  # fmt: skip
    condition, conclusion = _several(r, person), _several(r, person)
    if r.chance(0.12):
        condition = join([clause("", r.predicate(0), person, "X") for _ in range(2)], " or ", " OR ")
    restriction = f"X | is | {kind} AND " if kind else ""
    return f"{opener} {condition[0]} {conclusion[0]}", f"{restriction}{condition[1]} > {conclusion[1]}"


def qualified_rule(r: Phrases) -> Pair:
    plural, place, thing = inflect(r.noun(), "NNS"), r.location(), indefinite(r.noun())
    main, condition = r.predicate(0.1), r.predicate(0)
    (they, they_frame), (it, it_frame) = main.said("they"), main.said()
    (test, test_frame), denied = condition.said("they"), replace(condition, negated=True).said("they")[1]
    kind, allowed = f"X | is | {plural}", main.positive().said("they")
    return r.choice((
        (f"{plural} {they} unless they {test}", f"{kind} AND X | {denied} > X | {they_frame}"),
        (f"{plural} {they} {r.one('if', 'when')} they {test}", f"{kind} AND X | {test_frame} > X | {they_frame}"),
        (f"{plural} {they} only if they {test}", f"{kind} AND X | {they_frame} > X | {test_frame}"),
        (f"{plural} {they} if and only if they {test}", f"{kind} > X | {they_frame} = X | {test_frame}"),
        (f"only {plural} {allowed[0]}", f"X | {allowed[1]} > {kind}"),
        (f"{r.one('everyone', 'everything', 'anyone')} {place} {it}", f"X | is | {place} > X | {it_frame}"),
        (f"{r.one('', 'all ')}{plural} {place} {they}", f"{kind} AND X | is | {place} > X | {they_frame}"),
        (f"{plural} with {thing} {they}", f"{kind} AND X | has | {thing} > X | {they_frame}"),
        (f"if you {test}, you {they}", f"X | {test_frame} > X | {they_frame}"),
    ))  # fmt: skip


def ground_rule(r: Phrases) -> Pair:
    condition, who = r.predicate(0.1), r.individual()
    (if_words, if_frame), (then_words, then_frame) = clause(who, condition), clause(r.individual(), r.predicate())
    denied = clause(who, replace(condition, negated=not condition.negated))[1]
    return r.choice((
        (f"{r.one('if', 'when', 'whenever')} {if_words}, {r.one('', 'then ')}{then_words}",
         f"{if_frame} > {then_frame}"),
        (f"{then_words} if {if_words}", f"{if_frame} > {then_frame}"),
        (f"{then_words} unless {if_words}", f"{denied} > {then_frame}"),
        (f"either {if_words} or {then_words}", f"{if_frame} OR {then_frame}"),
    ))  # fmt: skip


def variable_rule(r: Phrases) -> Pair:
    letters = dict(zip("XYZ", r.choice(("XYZ", "ABC", "xyz")), strict=True))
    pattern = r.choice((("XY", "YX"), ("XY", "XY"), ("XY", "YZ", "XZ"), ("XY", "XZ", "YZ"), ("XY", "ZY", "XZ")))
    shared, clauses = r.predicate(0, "@"), []
    for left, right in map(tuple, pattern):
        words, frame = (shared if r.chance(0.4) else r.predicate(0.05, "@")).said()
        clauses.append(
            (f"{letters[left]} {words.replace('@', letters[right])}", f"{left} | {frame.replace('@', right)}")
        )
    if_words, if_frames = join(clauses[:-1], " and ", " AND ")
    return f"if {if_words}{r.one(', then', ' then', ',')} {clauses[-1][0]}", f"{if_frames} > {clauses[-1][1]}"


FACTS: dict[Shape, int] = {fact: 8, numeral_fact: 1, two_facts: 3, many_subjects: 2, many_objects: 3, described: 3}
RULES: dict[Shape, int] = {
    generic: 9, adjective_rule: 3, puzzle_rule: 7, relative_rule: 4,
    qualified_rule: 4, ground_rule: 2, variable_rule: 1,
}  # fmt: skip
