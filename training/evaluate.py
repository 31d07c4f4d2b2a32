"""Score the converter on the held-out shapes: python -m training.evaluate [--adapter DIR] [--errors]

A reading is right if it means what the example's frames mean: the same intent and the same clauses.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from assistant.dialogue.context import Context, Mention
from assistant.dialogue.learning import parts_of
from assistant.dialogue.meaning import Meaning
from assistant.dialogue.references import References
from assistant.errors import UnclearError
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.statements import Statement
from assistant.language.frames import Act, Intent, Node, parse_line
from assistant.language.models import Models
from assistant.language.words import noun_key
from assistant.logic.syntax import SUBJECT, Const
from assistant.settings import Settings
from kb_store.store import Store
from training.examples import HELD_OUT, read_examples

STORING = {Intent.TELL, Intent.WRONG, Intent.CHANGE, Intent.RECIPE, Intent.FORGET, Intent.DROP}
LONG = 8  # words


def meaning_of(base: KnowledgeBase, acts: tuple[Act, ...]) -> set[tuple[str, str]]:
    """Pronouns that the line itself does not settle go to a made-up earlier sentence."""
    references = References(base, Context([[Mention(Const("earlier", "Earlier"), SUBJECT)]]), {})
    parts = {(act.intent.value, "") for act in acts}
    for act in acts:
        parts |= {(act.intent.value, each) for node in act.nodes for each in _clauses(references, act, node)}
        parts |= {
            (act.intent.value, noun_key(item)) for each in act.phrases for item in each.split(", ") if item != "-"
        }
    return parts


def _clauses(references: References, act: Act, node: Node) -> list[str]:
    try:
        meaning = Meaning(references, node, asking=act.intent not in STORING - {Intent.FORGET})
    except UnclearError:
        return ["unclear"]
    return [Statement(part).fingerprint for part in parts_of(meaning.existential)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adapter", type=Path)
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    converter = Models(Settings(adapter=options.adapter)).converter
    examples = list(read_examples([HELD_OUT]))
    tally: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        base = KnowledgeBase(Store(Path(folder), "empty"))
        for example, reading in zip(examples, converter.read([each.sentence for each in examples]), strict=True):
            wanted = parse_line(example.line)
            stores = any(act.intent in STORING and (act.nodes or act.phrases) for act in reading.acts)
            is_right = meaning_of(base, reading.acts) == meaning_of(base, wanted)
            is_unclear = any(part == "unclear" for _, part in meaning_of(base, reading.acts))
            outcome = (
                "asked back"
                if reading.doubt or is_unclear
                else "right"
                if is_right
                else "stored otherwise"
                if stores
                else "read otherwise"
            )
            groups = ["all", "long" if len(example.sentence.split()) > LONG else "short"]
            tally.update((group, each) for group in groups for each in (outcome, "lines"))
            if options.errors and outcome != "right":
                print(f"[{outcome}] {example.sentence}", example.line, reading.doubt or reading.line, sep="\n    ")
    for group in ("all", "short", "long"):
        shares = (
            f"{each} {tally[group, each] / tally[group, 'lines']:.1%}"
            for each in ("right", "asked back", "stored otherwise", "read otherwise")
        )
        print(f"{group} ({tally[group, 'lines']} lines): {', '.join(shares)}")
    seconds = []
    for example in examples[::10]:
        began = time.perf_counter()
        converter.invoke(example.sentence)
        seconds.append(time.perf_counter() - began)
    print(f"one line at a time: median {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
