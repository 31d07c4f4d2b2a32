"""Cheap checks that a reading says what its sentence said. A reading that fails one is never stored."""

import re
from itertools import pairwise

from jellyfish import damerau_levenshtein_distance

from assistant.language.frames import WITH_FRAMES, Act, Frame, Intent, Joined, frames_of
from assistant.language.matching import compared_words, forms_of, missing, text_of
from assistant.language.request_checks import lost_exclusion
from assistant.language.spelling import is_english, without_doubles
from assistant.language.words import fold, lemmas, singular, verb_lemma, word_class

_VARIABLES = frozenset("xyzw")
_STATING = (Intent.TELL, Intent.WRONG, Intent.CHANGE)
_CHECKED = WITH_FRAMES | {Intent.RECIPE}


def doubt(sentence: str, acts: tuple[Act, ...], may_drop: bool = False) -> str | None:
    """Why this reading of a (masked) sentence cannot be trusted, if there is a reason."""
    said = compared_words(sentence)
    intents = {act.intent for act in acts}
    if invented := _invented(said, acts):
        return f'I would have had to add "{invented}"'
    if unasked := _unasked_removal(said, acts):
        return unasked
    if not intents <= _CHECKED or not all(act.nodes or act.phrases for act in acts):
        return lost_exclusion(said, acts)
    if not may_drop and (dropped := left_out(sentence, acts)):
        return f'I could not place "{dropped[0]}"'
    said, read = _said_and_read(sentence, acts)
    # "Both A and B, or neither" is an equivalence, with no "not" left in it.
    is_both_or_neither = "neither" in said and any(
        isinstance(n, Joined) and n.connective == "=" for act in acts for n in act.nodes
    )
    return (
        _negation_fault(said, read + ["neither"] * is_both_or_neither, intents)
        or _misplaced_negation(said, acts)
        or _ill_formed(said, acts)
    )


def _said_and_read(sentence: str, acts: tuple[Act, ...]) -> tuple[list[str], list[str]]:
    intents, read = {act.intent for act in acts}, [word for act in acts for word in compared_words(text_of(act))]
    said = _without_asides(sentence, read, intents)
    return _without_back_story(said, acts[0].phrases[0]) if intents == {Intent.RECIPE} else said, read


def _without_asides(sentence: str, read: list[str], intents: set[Intent]) -> list[str]:
    """A sentence may open with a few words of chat ("Hang on, ..."), and a correction may end in a remark."""
    parts = re.split(r"[,:] ", sentence)

    def is_aside(part: str) -> bool:
        has_substance = any(word[0].isupper() and word[:2] not in ("I", "I'") for word in part.split()[1:])
        content = [word for word in compared_words(part) if word not in word_class("droppable", "checks")]
        is_unused = missing(content, read, frozenset()) == content
        return is_unused and not has_substance and not set(compared_words(part)[:1]) & word_class("binding", "checks")

    opening = compared_words(parts[0])
    if parts[1:] and len(opening) <= 3 and all(map(is_english, opening)) and is_aside(parts[0]):
        parts.pop(0)
    if parts[1:] and Intent.WRONG in intents and len(parts[-1].split()) > 2 and is_aside(parts[-1]):
        parts.pop()
    return compared_words(" ".join(parts))


def _without_back_story(said: list[str], name: str) -> list[str]:
    """ "A colleague gave me her recipe for laksa..." loses nothing of the laksa with its opening."""
    start = next((at for at, word in enumerate(said) if word in word_class("cookbooks", "checks")), 0)
    is_ahead = set(compared_words(name)).isdisjoint(said[:start]) and "for" in said[start + 1 : start + 2]
    return said[start:] if is_ahead else said


def _invented(said: list[str], acts: tuple[Act, ...]) -> str | None:
    for act in acts:
        excused = word_class("addable", "checks") | word_class(f"addable_to_{act.intent}", "checks") | _VARIABLES
        added = missing(compared_words(text_of(act)), said, excused)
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


def left_out(sentence: str, acts: tuple[Act, ...]) -> list[str]:
    """The words that carry meaning and are not in the reading."""
    (said, read), intents, dropped = _said_and_read(sentence, acts), {act.intent for act in acts}, []
    asking = {Intent.ASK} if Intent.COUNT in intents else set()
    excused = word_class("droppable", "checks").union(*(word_class(each, "checks") for each in intents | asking))
    for word in missing(said, read, excused):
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
            dropped.append(word)
    return dropped


def _names_restriction(word: str, read: list[str]) -> bool:
    """ "Sesame gives Bo hives" is stored as what Bo cannot eat, in other words than it was said in."""
    if {"can", "eat"} <= set(read) and word in word_class("serving", "checks"):
        return True
    is_restriction = "allergic" in read or {"not", "eat"} <= set(read)
    return is_restriction and word in word_class("reactions", "checks")


def _negation_fault(said: list[str], read: list[str], intents: set[Intent]) -> str | None:
    if not intents <= {Intent.TELL, Intent.ASK, Intent.COUNT, Intent.FORGET, Intent.WRONG}:
        return None
    negative = word_class("negative", "checks")
    reactions = word_class("reactions", "checks").intersection(said)
    is_implied = Intent.WRONG in intents or any(_names_restriction(word, read) for word in reactions)
    is_implied |= "only" in said and sum(word in ("eat", "eats") for word in read) > 1  # no meat, and turkey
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


def _unasked_removal(said: list[str], acts: tuple[Act, ...]) -> str | None:
    stems = {form for word in said for form in forms_of(word)}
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
    is_read = bool(word_class("negative", "checks") & set(compared_words(text_of(Act(Intent.TELL, rule.parts[-1:])))))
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
