"""A proof of either engine as a tree in the terminal, or as a Graphviz or Mermaid file laid out by time step."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.dialogue.consequences import traced
from assistant.errors import SaysoError
from assistant.lnn.network import Update
from assistant.replies import Step, origin


@dataclass(frozen=True)
class Box:
    label: str
    time: int
    sources: tuple[int, ...]  # positions in the graph
    is_guess: bool = False


Graph = list[Box]


def of_proof(steps: Sequence[Step]) -> Graph:
    graph: Graph = []
    for step in steps:
        sources = tuple(number - 1 for number in step.rests_on)
        label = f"{len(graph) + 1}. {step.text} ({origin(step)}, {step.score:.2f})"
        graph.append(
            Box(label, max((graph[at].time + 1 for at in sources), default=0), sources, step.source == "model")
        )
    return graph


def of_trace(updates: Sequence[Update]) -> Graph:
    positions = {update: at for at, update in enumerate(updates)}
    return [
        Box(
            f"{s.node}({', '.join(s.grounding)}) [{s.bounds[0]:g}, {s.bounds[1]:g}] {s.rule} t={s.t}",
            s.t,
            tuple(positions[each] for each in update.sources),
        )
        for update, s in zip(updates, map(traced, updates), strict=True)
    ]


def as_tree(graph: Graph) -> str:
    used = {at for box in graph for at in box.sources}
    stack = [(at, "", "") for at in range(len(graph)) if at not in used]
    lines, drawn = [], set()
    while stack:
        at, branch, indent = stack.pop()
        sources = () if at in drawn else graph[at].sources
        lines.append(branch + graph[at].label)
        drawn.add(at)
        for n, source in enumerate(reversed(sources)):
            stack.append(
                (source, indent + ("\u251c\u2500 " if n else "\u2514\u2500 "), indent + ("\u2502  " if n else "   "))
            )
    return "\n".join(lines)


def as_file(graph: Graph, suffix: str) -> str:
    writer = {".dot": _dot, ".gv": _dot, ".mmd": _mermaid}.get(suffix.lower())
    if writer is None:
        raise SaysoError("End the file's name in .dot for Graphviz, or .mmd for Mermaid.")
    return "\n".join(writer(graph))


def _by_time(graph: Graph) -> Iterator[tuple[int, list[tuple[int, Box]]]]:
    for time in sorted({box.time for box in graph}):
        yield time, [(at, box) for at, box in enumerate(graph) if box.time == time]


def _dot(graph: Graph) -> Iterator[str]:
    yield "digraph proof {\n  rankdir=LR; node [shape=box];"
    for time, boxes in _by_time(graph):
        yield f'  {{ rank=same; t{time} [label="t = {time}", shape=plaintext];'
        for at, box in boxes:
            label = json.dumps(box.label.replace("&", "&amp;"), ensure_ascii=False)
            yield f"    n{at} [label={label}{', style=dashed' if box.is_guess else ''}];"
        yield "  }"
    yield f"  {' -> '.join(f't{time}' for time, _ in _by_time(graph))};"
    yield from (f"  n{source} -> n{at};" for at, box in enumerate(graph) for source in box.sources)
    yield "}"


def _mermaid(graph: Graph) -> Iterator[str]:
    yield "flowchart LR"
    for time, boxes in _by_time(graph):
        yield f'  subgraph t{time}["t = {time}"]'
        for at, box in boxes:
            label = "".join(each if each.isalnum() or each in " .," else f"#{ord(each)};" for each in box.label)
            yield f'    n{at}(["{label}"])' if box.is_guess else f'    n{at}["{label}"]'
        yield "  end"
    yield from (f"  n{source} --> n{at}" for at, box in enumerate(graph) for source in box.sources)
