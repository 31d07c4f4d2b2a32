"""The slash commands, for help and completion."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    name: str
    argument: str
    does: str


COMMANDS = (
    Command("/use", "[NAME]", "switch to that knowledge base, creating it; alone, list the bases"),
    Command("/import", "PATH", "read a file, folder or archive of recipes, English text, triples, or an export"),
    Command("/export", "PATH", "write everything, repairs included, as JSON Lines"),
    Command("/assert", "FORMULA", "store a formula in the logic notation"),
    Command("/why", "", "the full proofs of the last answer"),
    Command("/whynot", "NAME", "why that recipe lost or was ruled out"),
    Command("/trace", "QUESTION", "the time-stamped LNN proof of a yes/no question"),
    Command("/draw", "[PATH]", "the last proof or trace as a tree, or as a .dot or .mmd file"),
    Command("/reject", "STEP", "mark a step of the last proof as wrong"),
    Command("/confirm", "STEP", "make a guess in the last proof certain"),
    Command("/edit", "ID TEXT", "replace a statement that was misread"),
    Command("/list", "[TEXT]", "stored statements, with their ids and dates"),
    Command("/repairs", "", "your corrections"),
    Command("/history", "[TEXT]", "what was stored and retired, and when"),
    Command("/forget", "ID", "retire a statement; /undo brings it back"),
    Command("/erase", "TEXT", "remove all that mentions the text, for good, after asking"),
    Command("/undo", "", "take back the last change"),
    Command("/demo", "", "load a small kitchen to try things on"),
    Command("/doctor", "", "check the models, the store and the index, and mend what can be mended"),
    Command("/help", "", "this list"),
)
