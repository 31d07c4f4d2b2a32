"""What the conversation remembers between messages. None of it is knowledge, and none outlives the session."""

from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.knowledge.statements import Statement
from assistant.lnn.network import Update
from assistant.logic.formulas import Formula
from assistant.logic.proofs import Proof
from assistant.logic.syntax import Term
from assistant.recipes.wishes import Request
from assistant.replies import Reply, Step

REMEMBERED_SENTENCES = 6


@dataclass(frozen=True)
class Mention:
    term: Term
    role: str
    owner: Term | None = None  # who has it, for "I bought a bike"
    is_generic: bool = False


@dataclass(frozen=True)
class Choice:
    """An answer to a question back. `words` are the replies that take it, besides its number."""

    label: str
    take: Callable[[], Reply]
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answered:
    """The last question. `ask(n)` puts it again, for up to n proofs."""

    ask: Callable[[int], "Answered"]
    reply: Reply
    proofs: tuple[Proof, ...] = ()
    fell_short: tuple[Step, ...] = ()
    question: Formula | None = None  # if it takes yes or no


@dataclass
class Context:
    sentences: list[list[Mention]] = field(default_factory=list)
    genders: dict[Term, str] = field(default_factory=dict)
    choices: tuple[Choice, ...] = ()
    answered: Answered | None = None
    told: tuple[Statement, ...] = ()
    events: tuple[str, ...] = ()  # the latest message that asked nothing, sentence by sentence
    answer_is_latest: bool = False
    expects_correction: bool = False
    request: Request | None = None
    unread_warnings: tuple[str, ...] = ()  # sentences about allergies that were not understood
    trace: tuple[Update, ...] = ()

    def mention(self, mentions: list[Mention]) -> None:
        if mentions:
            self.sentences = [mentions, *self.sentences][:REMEMBERED_SENTENCES]
