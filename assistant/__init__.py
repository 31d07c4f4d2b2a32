"""sayso's Python API. See docs/python.md."""

from assistant.errors import SaysoError
from assistant.replies import Answer, Entry, Kind, Mark, Reply, Step, TraceStep
from assistant.session import Session

__all__ = ["Answer", "Entry", "Kind", "Mark", "Reply", "SaysoError", "Session", "Step", "TraceStep"]
