"""Which is more likely? Each option gets its best chain from what just happened, through the stored triples.

As in the paper's appendix B.2, a triple is a rule between two phrases, and the model links phrases to sentences.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.dialogue.context import Answered
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import Statement

if TYPE_CHECKING:
    from assistant.importing.contents import Triple


def statement_of(triple: "Triple") -> Statement:
    raise NotImplementedError


def more_likely(reasoner: Reasoner, options: Sequence[str], events: Sequence[str]) -> Answered:
    raise NotImplementedError
