"""Time every feature through each interface, at several sizes: python -m benchmarks.speed [SIZE...]

Prints a Markdown table of median seconds. Each message is about someone new, so that no cache has seen it.
"""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from itertools import count
from pathlib import Path

from assistant import Session
from benchmarks.bases import CHAIN, chains_in, kind, person, write_export
from tui.chat.app import SaysoApp

SAYSO = [sys.executable, "-c", "from tui.cli import main; main()"]
ROUNDS = 3
PETS = "poodle parrot cobra hamster spaniel robin iguana terrier sparrow".split()
Send = Callable[[str], Awaitable[str]]
Times = dict[str, list[float]]


def script(size: int, folder: Path, numbers: Iterator[int]) -> Iterator[tuple[str, str, str]]:
    """A feature, a message, and what the reply must contain for its time to count."""
    yield "import", f"/import {folder / 'base.jsonl'}", "Imported"
    for number in (next(numbers) for _ in range(ROUNDS)):
        who, last = person(number), kind(number % chains_in(size), CHAIN)
        yield "tell", f"{who} feeds a {PETS[number % len(PETS)]}.", "Stored"
        yield "exact, 5 steps", f"Is {who} a {last}?", "Yes (1.00)"
        yield "with a guess", f"Does {who} feed an animal?", "guess"
        yield "unknown", f"Does {who} play the tuba?", "don't know"
        yield "who", f"Who knows {who}?", "."
        yield "trace", f"/trace Is {who} a {last}?", "Yes"
        yield "repair", f"That's wrong, {who} is not a {last}.", "Repaired"
        yield "undo", "/undo", "Undid"
    yield "export", f"/export {folder / f'export{number}.jsonl'}", "Wrote"


async def play(send: Send, size: int, folder: Path, numbers: Iterator[int]) -> Times:
    times: Times = defaultdict(list)
    for feature, message, expected in script(size, folder, numbers):
        began = time.perf_counter()
        text = await send(message)
        times[feature].append(time.perf_counter() - began)
        if expected not in text:
            print(f"unexpected reply to {message!r}: {text[:200]!r}", file=sys.stderr)
    return times


async def through_python(size: int, folder: Path, numbers: Iterator[int]) -> Times:
    with Session(home=folder, kb="python") as session:

        async def send(message: str) -> str:
            return session.send(message).text

        session.load()
        return await play(send, size, folder, numbers)


async def through_command_line(size: int, folder: Path, numbers: Iterator[int]) -> Times:
    command = [*SAYSO, "--home", str(folder), "--kb", "line"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*command, "chat", "--json"], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as chat:

        async def send(message: str) -> str:
            assert chat.stdout
            print(message, file=chat.stdin, flush=True)
            return str(json.loads(chat.stdout.readline())["text"])

        await send("/doctor")
        times = await play(send, size, folder, numbers)
    for feature, question in (("cold ask", "Where does {} live?"), ("cold ask with a guess", "Does {} own a gadget?")):
        began = time.perf_counter()
        subprocess.run([*command, "ask", question.format(person(next(numbers)))], check=True, capture_output=True)
        times[feature].append(time.perf_counter() - began)
    return times


async def through_chat(size: int, folder: Path, numbers: Iterator[int]) -> Times:
    session = Session(home=folder, kb="chat")
    app = SaysoApp(lambda _: session)
    async with app.run_test(size=(120, 40)) as pilot:

        async def send(message: str) -> str:
            app.chat.composer.insert(message)
            await pilot.press("enter")
            await app.workers.wait_for_complete()
            await pilot.pause()
            return session.history(1)[0][1].text

        await app.workers.wait_for_complete()
        times = await play(send, size, folder, numbers)
    app.outbox.close()
    return times


def main() -> None:
    sizes = [int(each) for each in sys.argv[1:]] or [100, 10_000, 100_000]
    columns: dict[int, list[Times]] = {}
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            write_export(size, Path(folder, "base.jsonl"))
            numbers, interfaces = count(), (through_python, through_command_line, through_chat)
            columns[size] = [asyncio.run(each(size, Path(folder), numbers)) for each in interfaces]
    print(
        "| Python / command line / chat |", " | ".join(f"{size:,}" for size in sizes), "|\n|---|" + "---|" * len(sizes)
    )
    for feature in columns[sizes[0]][1]:
        cells = (
            " / ".join(f"{statistics.median(t[feature]):.2f}" for t in each if feature in t)
            for each in columns.values()
        )
        print(f"| {feature} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
