"""The `sayso` command. Everything heavy is imported late, so that --help and completion come at once."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from tui.exits import ExitCode

if TYPE_CHECKING:
    from assistant import Session
    from tui.lines import Lines

app = typer.Typer(
    name="sayso",
    help="A chat assistant that proves its answers and remembers your corrections. Alone, `sayso` opens the chat.",
    epilog="Exit codes: 0 done, 1 failed, 2 bad usage or settings, 3 sayso asked something back and changed nothing, "
    "130 interrupted, 141 output closed.",
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
Json = Annotated[bool, typer.Option("--json", help="Write each reply as one line of JSON.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT", help="The message, with or without quotes.")]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="sayso")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sayso {version('sayso')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    home: Annotated[Path | None, typer.Option(metavar="DIR", help="Where knowledge bases and history live.")] = None,
    kb: Annotated[str | None, typer.Option(metavar="NAME", help="The knowledge base to use, created if new.")] = None,
    model: Annotated[
        str | None, typer.Option(metavar="PROVIDER:NAME", help="A LangChain chat model to read your sentences.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    context.obj = {name: value for name, value in {"home": home, "kb": kb, "model": model}.items() if value is not None}
    if context.invoked_subcommand:
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        chat(context)
        return
    from tui.chat import run_chat

    with _polite_exit():
        code = run_chat(lambda progress: _session(context, progress))
    raise typer.Exit(code)


@app.command()
def chat(context: typer.Context, as_json: Json = False) -> None:
    """Talk one line at a time on standard input and output."""
    with _lines(context, as_json) as lines:
        lines.converse()


@app.command()
def tell(context: typer.Context, text: Words, as_json: Json = False) -> None:
    """Send one message, then exit."""
    _send_each(context, [" ".join(text)], as_json)


@app.command()
def ask(context: typer.Context, text: Words, as_json: Json = False) -> None:
    """Ask one question, then exit."""
    question = " ".join(text).strip()
    if question and not question.startswith("/") and not question.endswith("?"):
        question = question.rstrip(".!") + "?"
    _send_each(context, [question], as_json)


@app.command("import")
def import_(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")],
    as_json: Json = False,
) -> None:
    """Read recipes, English text, triples, or an export."""
    _send_each(context, [f"/import {path}" for path in paths], as_json)


@app.command()
def export(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Write everything, repairs included, as JSON Lines."""
    from assistant.replies import Kind, reply

    with _lines(context, as_json) as lines:
        answer = lines.send(f"/export {path}")
        if answer.kind == Kind.CLARIFY and answer.choices:
            refusal = reply(Kind.ERROR, f"{path} exists already. Add --force to overwrite it.")
            answer = lines.send("1") if force else refusal
        code = lines.finish(answer)
    raise typer.Exit(code)


@app.command()
def doctor(context: typer.Context, as_json: Json = False) -> None:
    """Check models, store and index, and mend what can be mended."""
    _send_each(context, ["/doctor"], as_json)


def _send_each(context: typer.Context, messages: list[str], as_json: bool) -> NoReturn:
    if not all(message.strip() for message in messages):
        _leave(ExitCode.USAGE, "The message is empty.")
    with _lines(context, as_json) as lines:
        codes = {lines.finish(lines.send(message)) for message in messages}
    raise typer.Exit(ExitCode.FAILED if ExitCode.FAILED in codes else max(codes))


def _session(context: typer.Context, progress: Callable[[str], None]) -> Session:
    from tui.opening import open_session

    return open_session(context.obj, progress)


@contextmanager
def _lines(context: typer.Context, as_json: bool) -> Iterator[Lines]:
    with _polite_exit():
        from tui.lines import Lines, Progress

        progress = Progress()
        with _session(context, progress) as session:
            yield Lines(session, progress, as_json)


@contextmanager
def _polite_exit() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        _leave(ExitCode.INTERRUPTED, "\nStopped.")
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(ExitCode.BROKEN_PIPE) from None
    except Exception as error:
        from tui.guard import explain
        from tui.opening import SettingsError

        if isinstance(error, SettingsError):
            _leave(ExitCode.USAGE, str(error))
        _leave(ExitCode.FAILED, explain(error))


def _leave(code: ExitCode, why: str) -> NoReturn:
    print(why, file=sys.stderr)
    raise typer.Exit(code)
