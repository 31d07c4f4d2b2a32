"""English to acts, as a LangChain runnable: split, mask, propose, parse, check, restore."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig
from langsmith import tracing_context

from assistant.language.checks import doubt, left_out
from assistant.language.copying import as_said
from assistant.language.frames import Act, Intent, MalformedError, Node, parse_line, rewrite
from assistant.language.masking import Masked, mask
from assistant.language.sentences import split_sentences

MAX_SENTENCE_WORDS = 80
# The least probability at which a reading is acted on. What removes or overrides knowledge needs more.
CONFIDENCE = {
    Intent.TELL: 0.4, Intent.RECIPE: 0.3, Intent.WRONG: 0.45, Intent.CHANGE: 0.45, Intent.FORGET: 0.6,
    Intent.DROP: 0.8, Intent.UNDO: 0.7, Intent.REPLY: 0.5, Intent.STEP: 0.5,
    Intent.MEANT: 0.5, Intent.EXCEPT: 0.5, Intent.ASK: 0.05, Intent.COUNT: 0.05,
}  # fmt: skip


@dataclass(frozen=True)
class Candidate:
    line: str
    probability: float = 1.0


@dataclass(frozen=True)
class Reading:
    """What a sentence does, or else the doubt that kept it from being understood."""

    sentence: str
    acts: tuple[Act, ...] = ()
    doubt: str = ""
    line: str = ""
    loose: tuple[Act, ...] = ()  # a reading whose only fault is the words `left_out`
    left_out: tuple[str, ...] = ()


Proposer = Callable[[Sequence[str]], list[list[Candidate]]]


class Converter(Runnable[str, list[Reading]]):
    """Each proposer gets only the sentences that those before it left in doubt."""

    def __init__(self, proposers: Sequence[Proposer]) -> None:
        self.proposers = proposers

    def invoke(self, input: str, config: RunnableConfig | None = None, **kwargs: Any) -> list[Reading]:
        # An inherited LANGSMITH_TRACING would upload the user's words.
        with tracing_context(enabled=False):
            readings: list[Reading] = self._call_with_config(
                lambda text: self.read(split_sentences(text)), input, config
            )
        return readings

    def as_question(self, reading: Reading) -> Reading:
        """For a caller who knows that no recipe is wanted: the likeliest sound question in place of a request."""
        masked, is_request = mask(reading.sentence), any(act.intent is Intent.WANT for act in reading.acts)
        for propose in self.proposers if is_request else ():
            asking = [Candidate(each.line) for each in propose([masked.text])[0] if each.line.startswith("ask:")]
            if (question := _first_sound(reading.sentence, masked, asking)).acts:
                return question
        return reading

    def read(self, sentences: Sequence[str]) -> list[Reading]:
        masked = {sentence: mask(sentence) for sentence in sentences}
        readings = {sentence: _unreadable(sentence, each) for sentence, each in masked.items()}
        waiting = [sentence for sentence, reading in readings.items() if reading is None]
        for propose in self.proposers:
            proposals = propose([masked[sentence].text for sentence in waiting]) if waiting else []
            for sentence, candidates in zip(waiting, proposals, strict=True):
                readings[sentence] = _first_sound(sentence, masked[sentence], candidates)
            waiting = [sentence for sentence in waiting if (reading := readings[sentence]) and reading.doubt]
        return [reading for sentence in sentences if (reading := readings[sentence])]


def _unreadable(sentence: str, masked: Masked) -> Reading | None:
    if not any(letter.isalpha() for letter in sentence):
        return Reading(sentence, (Act(Intent.NONE),))
    if len(masked.text.split()) > MAX_SENTENCE_WORDS or len(masked.text) > 10 * MAX_SENTENCE_WORDS:
        return Reading(sentence, doubt=f"it is longer than {MAX_SENTENCE_WORDS} words")
    return None


def _merged(candidates: Iterable[Candidate]) -> Iterable[Candidate]:
    """Lines that differ only in letter case are one reading, and share their probability."""
    merged: dict[str, Candidate] = {}
    for each in candidates:
        first = merged.get(each.line.casefold(), Candidate(each.line, 0))
        merged[each.line.casefold()] = Candidate(first.line, first.probability + each.probability)
    return merged.values()


def _first_sound(sentence: str, masked: Masked, candidates: Iterable[Candidate]) -> Reading:
    doubted = Reading(sentence)
    partial: list[tuple[set[Node], float]] = []
    for candidate in _merged(candidates):
        try:
            acts = parse_line(as_said(candidate.line, masked.text))
        except MalformedError:
            doubted = replace(doubted, doubt=doubted.doubt or "I could not make out its structure")
            continue
        # A reading that says only part of what this one says is a vote for it.
        told = {node for act in acts if act.intent is Intent.TELL for node in act.nodes}
        probability = candidate.probability + sum(share for nodes, share in partial if nodes and nodes < told)
        partial.append((told, candidate.probability))
        is_unsure = probability < max(CONFIDENCE.get(act.intent, 0) for act in acts)
        # Small talk is always a safe reading, so it must not win merely because the others failed.
        is_fallback = bool(doubted.doubt) and not any(act.nodes or act.phrases for act in acts)
        fault = doubt(masked.text, acts) or ("I am not sure what it means" if is_unsure or is_fallback else None)
        restored = tuple(rewrite(act, masked.restore) for act in acts)
        if fault is None:
            return Reading(sentence, restored, line=candidate.line)
        if not (doubted.doubt or is_unsure or doubt(masked.text, acts, may_drop=True)):
            doubted = replace(doubted, loose=restored, left_out=tuple(left_out(masked.text, acts)))
        doubted = replace(doubted, doubt=doubted.doubt or fault)
    return doubted
