"""Failures become sentences: a traceback, with its local variables, could show the user's facts."""

from assistant import Kind, Reply, SaysoError, Session
from assistant.replies import reply
from assistant.text import printable
from kb_store.errors import StoreError


def explain(error: BaseException) -> str:
    if isinstance(error, SaysoError | StoreError):
        return printable(str(error))
    if isinstance(error, OSError) and error.strerror:
        return printable(f"I cannot use {error.filename or 'the disk'}: {error.strerror}.")
    cause = " ".join(filter(None, [f"{type(error).__name__}:", str(error).partition("\n")[0][:200]])).rstrip(":")
    return printable(f"Something went wrong inside sayso ({cause}). If it happens again, run `sayso doctor`.")


def send(session: Session, message: str) -> Reply:
    try:
        return session.send(message)
    except Exception as error:
        return reply(Kind.ERROR, explain(error))
