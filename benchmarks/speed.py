"""Time every feature through each interface, at several sizes: python -m benchmarks.speed [SIZE...]

Prints a Markdown table of median seconds, for Python / the command line / the chat.
Each message is about someone new, so that no cache has seen it.
"""

import asyncio
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from assistant import Session
from benchmarks.bases import CHAIN, chains_in, kind, person, write_export
from tui.chat.app import SaysoApp

SAYSO = [sys.executable, "-c", "from tui.cli import main; main()"]
ROUNDS = 3
PETS = "poodle parrot cobra hamster spaniel robin iguana terrier sparrow".split()
FOODS = "leeks cod lentils aubergine chorizo squash spinach haddock fennel".split()
WISHES = "warming hearty cheap light festive filling fancy simple comforting".split()
COLD = {
    "`sayso ask` from cold": "Where does {} live?",
    "the same, with a guess": "Does {} own a gadget?",
    "the same, for a recipe": "What can I cook that is rich and savoury?",
}
Send = Callable[[str], Awaitable[str]]
Interface = Callable[[Path], AbstractAsyncContextManager[Send]]
Figures = dict[str, list[float]]


def script(size: int, folder: Path, first: int) -> Iterator[tuple[str, str, str]]:
    """A feature, a message, and what the reply must contain for its time to count."""
    for number in range(first, first + ROUNDS):
        who, last, pet = person(number), kind(number % chains_in(size), CHAIN), PETS[number % len(PETS)]
        wish, food = WISHES[number % len(WISHES)], FOODS[number % len(FOODS)]
        yield "tell", f"{who} feeds a {pet}.", "Stored"
        yield "yes or no, 5 exact steps", f"Is {who} a {last}?", "Yes (1.00)"
        yield "yes or no, with a guess", f"Does {who} feed an animal?", "guess"
        yield "unknown", f"Does {who} play the tuba?", "don't know"
        yield "who", f"Who knows {who}?", "."
        yield "how many", f"How many people does {who} know?", "1"
        yield "about", f"What do you know about {who}?", "About"
        yield "more likely", f'Which is more likely: "The {pet} is fed" or "The {pet} is hungry"?', pet
        yield "tell a recipe", f"Recipe: {food} bake, with {food}, onions and cream.", "Recipe stored"
        yield "ask for a recipe", f"I'd like something {wish} with {food}.", wish
        yield "trace", f"/trace Is {who} a {last}?", "Yes"
        yield "repair", f"That's wrong, {who} is not a {last}.", "Repaired"
        yield "undo", "/undo", "Undid"
    yield "export", f"/export {folder / f'export{first}.jsonl'}", "Wrote"


@asynccontextmanager
async def python(home: Path) -> AsyncIterator[Send]:
    with Session(home=home) as session:

        async def send(message: str) -> str:
            return session.send(message).text

        session.load()
        yield send


@asynccontextmanager
async def command_line(home: Path) -> AsyncIterator[Send]:
    command, pipe = [*SAYSO, "--home", str(home), "chat", "--json"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as process:

        async def send(message: str) -> str:
            assert process.stdout
            print(message, file=process.stdin, flush=True)
            return str(json.loads(process.stdout.readline())["text"])

        await send("Hello.")
        yield send


@asynccontextmanager
async def chat(home: Path) -> AsyncIterator[Send]:
    session = Session(home=home)
    app = SaysoApp(lambda _: session)
    async with app.run_test(size=(120, 40)) as pilot:

        async def send(message: str) -> str:
            app.chat.composer.insert(message)
            await pilot.press("enter")
            await app.workers.wait_for_complete()
            await pilot.pause()
            return session.history(1)[0][1].text

        await app.workers.wait_for_complete()
        yield send
    app.outbox.close()


async def play(interface: Interface, home: Path, lines: list[tuple[str, str, str]]) -> Figures:
    figures: Figures = defaultdict(list)
    began = time.perf_counter()
    async with interface(home) as send:
        figures["start"].append(time.perf_counter() - began)
        for feature, message, expected in lines:
            began = time.perf_counter()
            text = await send(message)
            figures[feature].append(time.perf_counter() - began)
            if expected not in text:
                raise RuntimeError(f"unexpected reply to {message!r}: {text[:200]!r}")
    whose = resource.RUSAGE_CHILDREN if interface is command_line else resource.RUSAGE_SELF
    return figures | {"peak memory, GB": [resource.getrusage(whose).ru_maxrss / 2**20]}


def play_to_end(interface: Interface, home: Path, lines: list[tuple[str, str, str]]) -> Figures:
    return asyncio.run(play(interface, home, lines))


def measure(interface: Interface, size: int, folder: Path, first: int) -> Figures:
    """Each part has a new process, so that its start is cold and its peak memory its own."""
    home, importing = folder / interface.__name__, [("import", f"/import {folder / 'base.jsonl'}", "Imported")]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        imported = pool.submit(play_to_end, interface, home, importing).result()
        figures = pool.submit(play_to_end, interface, home, list(script(size, folder, first))).result()
    figures |= {"import": imported["import"], "peak memory while importing, GB": imported["peak memory, GB"]}
    for feature, question in COLD.items() if interface is command_line else ():
        began = time.perf_counter()
        subprocess.run([*SAYSO, "--home", home, "ask", question.format(person(first))], check=True, capture_output=True)
        figures[feature] = [time.perf_counter() - began]
    return figures


def main() -> None:
    sizes = [int(each) for each in sys.argv[1:]] or [100, 10_000, 100_000]
    columns: dict[int, list[Figures]] = {}
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            write_export(size, Path(folder, "base.jsonl"))
            interfaces = enumerate((python, command_line, chat))
            columns[size] = [measure(each, size, Path(folder), at * ROUNDS) for at, each in interfaces]
    print("| |", " | ".join(f"{size:,}" for size in sizes), "|\n|---|" + "---|" * len(sizes))
    for feature in columns[sizes[0]][1]:
        cells = (
            " / ".join(f"{statistics.median(t[feature]):.2f}" for t in each if feature in t)
            for each in columns.values()
        )
        print(f"| {feature} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
