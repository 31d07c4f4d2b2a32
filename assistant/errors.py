"""Errors whose message is written for the user."""


class SaysoError(Exception):
    """Something that the user can put right. Nothing was stored."""


class ModelError(SaysoError):
    """A model could not be had, or did not answer."""


class UnclearError(SaysoError):
    """A sentence needs a question back; the message is that question."""


class CancelledError(SaysoError):
    """The user stopped the work on a message."""
