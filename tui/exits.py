"""What the command line tells a script."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    ASKED_BACK = 3
    INTERRUPTED = 130
    BROKEN_PIPE = 141
