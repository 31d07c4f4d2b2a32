"""The `sayso` command, and that the docs cover it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from test_tui_script import QUESTION, YES, ScriptedSession
from typer.main import get_command
from typer.testing import CliRunner

from assistant import Kind
from assistant.replies import reply
from assistant.settings import Settings
from tui import cli, opening
from tui.chat.completion import CHAT_COMMANDS
from tui.chat.help import KEYS
from tui.exits import ExitCode

DOCS = Path(__file__).parents[1] / "docs"
SAYSO = [sys.executable, "-c", "from tui.cli import main; main()"]


@pytest.fixture
def session(tmp_path, monkeypatch) -> ScriptedSession:
    session = ScriptedSession(tmp_path)
    monkeypatch.setattr(opening, "open_session", lambda flags, progress: session.open(progress))
    return session


@pytest.fixture
def settings_file(tmp_path, monkeypatch) -> Path:
    path = tmp_path / "settings.toml"
    for module in ("assistant.settings", "tui.opening"):
        monkeypatch.setattr(f"{module}.settings_file", lambda: path)
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path))
    return path


def sayso(*arguments: str, stdin: bytes = b""):
    return CliRunner().invoke(cli.app, arguments, input=stdin, prog_name="sayso")


def test_every_line_gets_exactly_one_json_object(session):
    session.script["crash"] = RuntimeError("oops")
    result = sayso(
        "chat", "--json", stdin=b"\xef\xbb\xbfone\r\n\n\xff\xfe\ncrash\na\xe2\x80\xa8b\n" + QUESTION.encode()
    )
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [each["kind"] for each in replies] == ["learned", "other", "error", "error", "learned", "answer"]
    assert replies[-1]["proof"][1]["source"] == "model"
    assert (result.exit_code, session.sent[0], session.closed) == (0, "one", True)


def test_progress_and_stray_prints_go_to_standard_error(session):
    def noisy(message):
        print("a library speaks")
        session._report("Downloading")
        return YES

    session._respond = noisy
    result = sayso("ask", "--json", QUESTION)
    assert json.loads(result.stdout)["verdict"] == "yes"
    assert result.stderr == "a library speaks\nDownloading\n"


@pytest.mark.parametrize("text", [QUESTION, QUESTION[:-1], QUESTION[:-1] + "."])
def test_ask_makes_a_question_and_prints_the_proof(session, text):
    assert sayso("ask", *text.split()).stdout == YES.text + "\n"


def test_without_a_terminal_sayso_talks_in_lines(session):
    assert sayso(stdin=b"one\n\n").stdout == "Stored: one\n"


@pytest.mark.parametrize(("text", "code"), [("one", 0), ("gibberish", 1), (" ", 2), ("Rumble is a cat.", 3)])
def test_exit_codes(session, text, code):
    assert sayso("tell", text).exit_code == code


def test_import_goes_on_after_a_failure_and_reports_it(session):
    session.script["/import a"] = reply(Kind.ERROR, "No such file.")
    result = sayso("import", "a", "b c")
    assert (session.sent, result.exit_code, result.stderr) == (["/import a", "/import b c"], 1, "No such file.\n")


def test_export_overwrites_only_when_forced(session):
    session.script["/export a"] = reply(Kind.CLARIFY, "Overwrite?", choices=("Overwrite", "Keep"))
    refused = sayso("export", "a")
    assert (refused.exit_code, session.sent) == (1, ["/export a"])
    assert "--force" in refused.stderr
    assert (sayso("export", "a", "--force").exit_code, session.sent[-1]) == (0, "1")


def test_an_interruption_closes_the_session(session):
    def interrupted(message):
        raise KeyboardInterrupt

    session._respond = interrupted
    assert (sayso("doctor").exit_code, session.closed) == (130, True)


@pytest.mark.parametrize(
    ("toml", "words"), [("floor = 3", "SAYSO_FLOOR"), ("flor = 1", "no setting called flor"), ("= =", "cannot read")]
)
def test_invalid_settings_are_explained(settings_file, toml, words):
    settings_file.write_text(toml)
    result = sayso("tell", "one")
    assert result.exit_code == 2
    assert words in result.stderr


def test_flags_beat_variables_which_beat_the_file(settings_file, monkeypatch):
    settings_file.write_text('kb = "file"')
    assert "This is file." in sayso("tell", "/use").stdout
    monkeypatch.setenv("SAYSO_KB", "variable")
    assert "This is variable." in sayso("tell", "/use").stdout
    assert "This is flag." in sayso("--kb", "flag", "tell", "/use").stdout


def test_a_closed_pipe_is_quiet(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as closed:
        command = [*SAYSO, "--home", str(tmp_path), "chat", "--json"]
        result = subprocess.run(command, input=b"\n", stdout=closed, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_import_nothing_heavy(flag):
    result = subprocess.run([sys.executable, "-X", "importtime", *SAYSO[1:], flag], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "sayso" in result.stdout
    assert not imported & {"assistant", "textual", "pydantic"}


def test_the_shell_completes_commands():
    asking = os.environ | {"_SAYSO_COMPLETE": "complete_bash", "COMP_WORDS": "sayso do", "COMP_CWORD": "1"}
    assert subprocess.run(SAYSO, env=asking, capture_output=True, text=True).stdout.split() == ["doctor"]


def test_every_command_option_exit_code_and_setting_is_documented():
    root = get_command(cli.app)
    options = {name for each in (root, *root.commands.values()) for option in each.params for name in option.opts}
    wanted = [f"`sayso {name}" for name in root.commands] + [f"`{name}" for name in options if name.startswith("--")]
    wanted += [f"| `{each.name} {each.argument}".strip() + "` |" for each in CHAT_COMMANDS]
    wanted += [f"| `{name}` |" for name in Settings.model_fields] + [f"| {code.value} |" for code in ExitCode]
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [each for each in wanted if each not in page] == []


def test_every_key_is_documented():
    page = (DOCS / "chat.md").read_text(encoding="utf-8")
    keys = {key for section in KEYS.values() for names, _ in section for key in names.split(", ")}
    assert [key for key in keys if f"`{key}`" not in page] == []
