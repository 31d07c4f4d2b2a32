"""Cheap checks that a reading says what its sentence said. A reading that fails one is never stored."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from jellyfish import damerau_levenshtein_distance

from assistant.language.amounts import NUMBER_WORDS
from assistant.language.frames import WITH_FRAMES, Act, Frame, Intent, Joined, frames_of
from assistant.language.spelling import is_english, mend, without_doubles
from assistant.language.words import english, fold, lemmas, singular, verb_lemma, word_class

_CONTRACTIONS = re.compile(
    r"\b(?:(ca|wo|sha|ai)|(do|does|did|is|are|was|were|has|have|had|could|should|would|must))n'?t\b"
)
_CLITICS = re.compile(
    r"'(?:s|m|re|ve|ll|d)\b|(?<=\bi)(?:m|ve)\b|(?<=\bhe)s\b|(?<=\bshe)s\b|(?<=\bth(?:ey|at))(?:re|s)\b"
)
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[a-z]+\d*")
_VARIABLES = frozenset("xyzw")
_TIME_UNITS = {"hour", "hours", "minute", "minutes", "min", "mins"}
_STATING = (Intent.TELL, Intent.WRONG, Intent.CHANGE)
_CHECKED = WITH_FRAMES | {Intent.RECIPE}


def doubt(sentence: str, acts: tuple[Act, ...]) -> str | None:
    """Why this reading of a (masked) sentence cannot be trusted, if there is a reason."""
    said = _words(sentence)
    intents = {act.intent for act in acts}
    if invented := _invented(said, acts):
        return f'I would have had to add "{invented}"'
    if unasked := _unasked_removal(said, acts):
        return unasked
    if not intents <= _CHECKED or not all(act.nodes or act.phrases for act in acts):
        return _lost_exclusion(said, acts)
    read = [word for act in acts for word in _words(_text(act))]
    said = _without_asides(sentence, read, intents)
    if dropped := _dropped(said, read, intents):
        return f'I could not place "{dropped}"'
    # "Both A and B, or neither" is an equivalence, with no "not" left in it.
    is_both_or_neither = "neither" in said and any(
        isinstance(n, Joined) and n.connective == "=" for act in acts for n in act.nodes
    )
    return (
        _negation_fault(said, read + ["neither"] * is_both_or_neither, intents)
        or _misplaced_negation(said, acts)
        or _ill_formed(said, acts)
    )


def _without_asides(sentence: str, read: list[str], intents: set[Intent]) -> list[str]:
    """A sentence may open with a few words of chat ("Hang on, ..."), and a correction may end in a remark."""
    parts = re.split(r"[,:] ", sentence)

    def is_aside(part: str) -> bool:
        has_substance = any(word[0].isupper() and word[:2] not in ("I", "I'") for word in part.split()[1:])
        content = [word for word in _words(part) if word not in word_class("droppable", "checks")]
        is_unused = _missing(content, read, frozenset()) == content
        return is_unused and not has_substance and not set(_words(part)[:1]) & word_class("binding", "checks")

    opening = _words(parts[0])
    if parts[1:] and len(opening) <= 3 and all(map(is_english, opening)) and is_aside(parts[0]):
        parts.pop(0)
    if parts[1:] and Intent.WRONG in intents and len(parts[-1].split()) > 2 and is_aside(parts[-1]):
        parts.pop()
    return _words(" ".join(parts))


def _text(act: Act) -> str:
    return " ".join([*act.phrases, *(" ".join([f.subject, f.verb, *f.rest]) for f in act.frames())])


def _words(text: str) -> list[str]:
    spelled_out = _CONTRACTIONS.sub(lambda found: f"{found[2] or 'can'} not", fold(text))
    words = _WORD.findall(_CLITICS.sub("", spelled_out).replace("cannot", "can not"))
    return [str(NUMBER_WORDS[word]) if word in NUMBER_WORDS and word != "one" else word for word in words]


def _forms(word: str) -> set[str]:
    forms = {word, singular(word), verb_lemma(word), *(lemma for group in lemmas(word).values() for lemma in group)}
    return forms | {
        same for table in ("same_verb", "same_word") for each in forms if (same := english()[table].get(each))
    }


def _missing(words: Iterable[str], among: list[str], excused: frozenset[str]) -> list[str]:
    """Only words of the language may change their ending: a name must come through letter for letter."""
    present = set(among)
    forms = {form for word in among if lemmas(word) for form in _forms(word)}
    unmatched = [word for word in words if word not in present and word not in excused]
    present |= set(map(mend, among))
    return [
        word
        for word in unmatched
        if not (_forms(word) & forms or mend(word) in present or _is_inflection(word, present))
    ]


def _is_inflection(word: str, present: set[str]) -> bool:
    """Invented verbs take endings, and a possessive typed without its apostrophe loses one."""
    return any(word + ending in present or word.removesuffix(ending) in present for ending in ("s", "es", "ed"))


def _invented(said: list[str], acts: tuple[Act, ...]) -> str | None:
    for act in acts:
        excused = word_class("addable", "checks") | word_class(f"addable_to_{act.intent}", "checks") | _VARIABLES
        added = _missing(_words(_text(act)), said, excused)
        if act.intent in (Intent.WANT, Intent.MORE):
            # A wish may be put in other words, but a near miss is a miscopied word.
            added = [word for word in added if not lemmas(word) and any(_is_miscopy(word, each) for each in said)]
        if added and act.intent not in (Intent.REPLY, Intent.STEP):
            return added[0]
    return None


def _is_miscopy(word: str, said: str) -> bool:
    """ "Jamaican" is derived from "Jamaica", and "herby" from "herbs"."""
    is_derived = len(said) > 4 and word[:4] == said[:4] and word.endswith(("an", "i", "y", "ed"))
    return _is_slip(word, said) and not is_derived


def _is_slip(word: str, intended: str) -> bool:
    return len(word) > 2 and damerau_levenshtein_distance(word, intended) <= 1


def _dropped(said: list[str], read: list[str], intents: set[Intent]) -> str | None:
    asking = {Intent.ASK} if Intent.COUNT in intents else set()
    excused = word_class("droppable", "checks").union(*(word_class(each, "checks") for each in intents | asking))
    for word in _missing(said, read, excused):
        is_filler = not lemmas(word) and any(
            _is_slip(word, each) or without_doubles(word) == without_doubles(each) for each in excused
        )
        # A change is told by a verb of its own ("relocated", "gave up"), and stored as the state that it leaves.
        is_cue = Intent.CHANGE in intents and (
            ("VERB" in lemmas(word) and verb_lemma(word) != singular(word)) or word in word_class("times")
        )
        if (
            (len(word) > 1 or word.isdigit())
            and not (is_filler and len(word) <= 6)
            and not is_cue
            and not _names_restriction(word, read)
        ):
            return word
    return None


def _names_restriction(word: str, read: list[str]) -> bool:
    """ "Sesame gives Bo hives" is stored as what Bo cannot eat, in other words than it was said in."""
    is_restriction = "allergic" in read or {"not", "eat"} <= set(read)
    return is_restriction and word in word_class("reactions", "checks")


def _negation_fault(said: list[str], read: list[str], intents: set[Intent]) -> str | None:
    if not intents <= {Intent.TELL, Intent.ASK, Intent.COUNT, Intent.FORGET, Intent.WRONG}:
        return None
    negative = word_class("negative", "checks")
    is_implied = Intent.WRONG in intents or any(_names_restriction(word, read) for word in said)
    if "not" in read and not negative & set(said) and not is_implied:
        return 'I would have had to add "not"'
    denials = [at for at, word in enumerate(said) if word in ("not", "never", "neither", "nobody", "none", "no")]
    meant = [at for at in denials if not _is_idiomatic(said, at, intents)]
    if Intent.WRONG in intents:
        meant = meant[:1]
    return 'I lost a "not"' if len(meant) > sum(word in negative for word in read) else None


def _is_idiomatic(said: list[str], at: int, intents: set[Intent]) -> bool:
    """ "Don't forget", "not only", "or not", "isn't Bo...?", "no, that's not right": none denies anything."""
    following = set(said[at + 1 : at + 3])
    if following & {"forget", "only"} or (Intent.ASK in intents and (at <= 1 or at >= len(said) - 2)):
        return True
    if Intent.FORGET in intents and following & {"want", "need", "remember", "keep"}:
        return True
    opens = said[at] == "no" and at <= 2 and said[at - 1 : at] not in (["has"], ["have"])
    return Intent.WRONG in intents and (opens or bool(following & {"right", "true", "correct", "quite", "so", "what"}))


def _lost_exclusion(said: list[str], acts: tuple[Act, ...]) -> str | None:
    """A request may be loosely worded, but what it rules out must never be dropped or turned into a wish."""
    if not any(act.intent in (Intent.WANT, Intent.MORE) for act in acts):
        return None
    read = {word for act in acts for word in _words(_text(act))}
    aspects = [_words(each) for act in acts for each in act.phrases]
    wished = {
        form for words in aspects if words and not {"not", "free", "like"} & set(words) for form in _forms(words[0])
    }
    wished -= {form for words in aspects if words[:1] == ["not"] for word in words for form in _forms(word)}
    if unwanted := next((word for word in _excluded(said) if _forms(word) & wished), None):
        return f'I could not tell whether you want "{unwanted}"'
    if {"under", "less", "within"} & set(said) and _TIME_UNITS & set(said) and not (_TIME_UNITS & read):
        return "I lost your time limit"
    warnings = word_class("warnings", "checks").intersection(said)
    return f'I could not place "{min(warnings)}"' if warnings and not read & {"not", "free", "for", *warnings} else None


def _excluded(said: list[str]) -> Iterator[str]:
    """The word after each "without", "anything but", "can't stand" and the like."""
    text = f" {' '.join(word for word in said if word not in word_class('before_excluded', 'checks'))} "
    for opening in word_class("excluding", "checks"):
        following = (each.partition(" ")[0] for each in text.split(f" {opening} ")[1:])
        yield from (word for word in following if word and word not in word_class("never_excluded", "checks"))


def _unasked_removal(said: list[str], acts: tuple[Act, ...]) -> str | None:
    stems = {form for word in said for form in _forms(word)}
    for act in acts:
        if act.intent in (Intent.FORGET, Intent.DROP):
            is_reminder = any(first in ("not", "never") and second == "forget" for first, second in pairwise(said))
            if is_reminder or not stems & word_class("forgetting", "checks"):
                return "I could not tell whether you want it forgotten"
        has_stopped = act.intent is Intent.CHANGE and all("not" in each.verb.split() for each in act.frames())
        if has_stopped and not stems & (word_class("stopping", "checks") | word_class("negative", "checks")):
            return "I could not tell whether it has started or stopped"
    return None


def _misplaced_negation(said: list[str], acts: tuple[Act, ...]) -> str | None:
    rules = [node for act in acts for node in act.nodes]
    if said.count("then") != 1 or len(rules) != 1 or not isinstance(rule := rules[0], Joined) or rule.connective != ">":
        return None
    if {"unless", "except", "only", "without", "either"} & set(said):
        return None
    is_said = bool(word_class("negative", "checks") & set(said[said.index("then") :]))
    is_read = bool(word_class("negative", "checks") & set(_words(_text(Act(Intent.TELL, rule.parts[-1:])))))
    return 'I could not tell which part is "not"' if is_said != is_read else None


def _ill_formed(said: list[str], acts: tuple[Act, ...]) -> str | None:
    is_yes_or_no = said[:2] == ["is", "there"] and not {"anything", "something"} & set(said)
    for act in acts:
        for frame in act.frames():
            last = fold(frame.verb).replace("not", "").split()[-1:]
            lacks_complement = last in (["is"], ["are"], ["am"], ["can"]) and not frame.rest
            if not last or lacks_complement or fold(frame.verb).split()[0] in word_class("prepositions"):
                return "I could not find its verb"
        if any(
            each.subject == "what" and each.verb == "is" and is_yes_or_no and each.rest[1:] for each in act.frames()
        ):
            return "I could not tell what it asks about"
        fields = [fold(field).split() for each in act.frames() for field in (each.subject, *each.rest)]
        if act.intent in _STATING and any(words[-1:] in (["what"], ["who"], ["where"], ["when"]) for words in fields):
            return "I could not tell whether it is a question"
        if sum(fold(each.subject) in word_class("anything") for each in act.frames()) > 1:
            return "I could not tell who it is about"
        # A variable in a bare fact would claim it of everything.
        facts = [node for node in act.nodes if isinstance(node, Frame) or node.connective == "AND"]
        is_unbound = any({*(each.subject, *each.rest)} & set("XYZW") for node in facts for each in frames_of(node))
        if is_unbound and act.intent in _STATING:
            return "I could not tell who it is about"
    return None
