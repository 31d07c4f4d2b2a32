"""Nothing is lost, and nothing is overwritten."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import Chat

from kb_store import migrations


def database(chat):
    return chat.home / "bases" / "default" / "knowledge.sqlite"


def run_sql(chat, statement):
    chat.session.close()
    connection = sqlite3.connect(database(chat))
    rows = connection.execute(statement).fetchall()
    connection.close()
    return rows


def test_each_statement_keeps_its_sentence_and_date(chat):
    chat.tell("Al | hums; Al | skis")
    chat.restart()
    entries = chat.session.statements()
    assert [each.said for each in entries] == ["tell: Al | hums; Al | skis"] * 2
    assert all(each.said_at.startswith("20") for each in entries)


def test_a_format_1_base_still_opens_whole(chat):
    database(chat).parent.mkdir(parents=True)
    connection = sqlite3.connect(database(chat))
    connection.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    connection.close()
    assert [chat.verdict(each) for each in ("Tweety | fly", "Pip | fly", "Wen | live | in Rome")] == [
        "yes",
        "no",
        "yes",
    ]
    assert chat.names("want: seafood") == ["Nan's bake"]
    assert len(chat.session.history()) > 8
    assert chat("/undo", "ask: I | live | where").answers[0].name == "Oslo"


def test_a_migration_and_its_record_land_together_or_not_at_all(chat, monkeypatch):
    def add_column(connection):
        connection.exec_driver_sql("ALTER TABLE turn ADD COLUMN mood TEXT")

    def fail(connection):
        connection.exec_driver_sql("SELECT * FROM nowhere")

    chat.tell("Al | hums")
    monkeypatch.setattr(migrations, "MIGRATIONS", [add_column, fail])
    chat.restart()
    assert chat("/list").kind == "error"
    assert run_sql(chat, "PRAGMA user_version") == [(1,)]
    monkeypatch.setattr(migrations, "MIGRATIONS", [add_column])
    assert chat.verdict("Al | hums") == "yes"
    assert run_sql(chat, "SELECT user_version, mood FROM pragma_user_version, turn LIMIT 1") == [(2, None)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda chat: run_sql(chat, "PRAGMA user_version = 99"), "newer sayso"),
        (lambda chat: run_sql(chat, "PRAGMA application_id = 7"), "not a sayso"),
        (lambda chat: database(chat).write_bytes(b"not a database" * 500), "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained_and_left_alone(chat, spoil, cause):
    chat.tell("Al | hums")
    chat.session.close()
    spoil(chat)
    before, reply = database(chat).read_bytes(), chat("tell: Bo | hums")
    assert (reply.kind, database(chat).read_bytes()) == ("error", before)
    assert cause in reply.text


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_a_read_only_folder_is_explained_and_left_alone(chat):
    chat.tell("Al | hums")
    chat.session.close()
    path, before = database(chat), database(chat).read_bytes()
    path.chmod(0o400)
    path.parent.chmod(0o500)
    # Root writes anywhere unless it gives up the power to.
    as_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    sayso = [sys.executable, "-c", "from tui.cli import main; main()", "--home", str(chat.home)]
    done = subprocess.run([*as_user, *sayso, "tell", "/assert hums(Bo)"], capture_output=True, text=True, check=False)
    path.parent.chmod(0o700)
    assert (done.returncode, path.read_bytes()) == (1, before)
    assert "cannot be written to" in done.stderr or "read-only" in done.stderr


def test_a_full_disk_is_explained_and_nothing_is_half_stored(chat):
    chat.tell("Al | hums")
    chat.session._store.database.driver.execute("PRAGMA max_page_count = 1")
    reply = chat("tell: Bo | likes | " + ", ".join(f"thing{n}" for n in range(150)))
    assert reply.kind == "error"
    assert "disk is full" in reply.text
    assert (chat.stored(), chat.verdict("Bo | like | thing1")) == (["Al hums"], "unknown")


@pytest.mark.parametrize("name", ["../out", "/etc", "..", "a/b", "a\\b", "x" * 65])
def test_a_base_name_cannot_leave_its_folder(chat, name):
    assert chat(f"/use {name}").kind == "error"
    assert chat.session.kb == "default"


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_only_the_owner_can_read_the_data(chat, tmp_path):
    chat("tell: Al | hums", f"/export {tmp_path / 'out.jsonl'}")
    for path in (database(chat).parent, database(chat), tmp_path / "out.jsonl"):
        assert path.stat().st_mode & 0o077 == 0


def many_pets(chat):
    chat.models.believe("a hunting hound", "a hunting dog")
    chat.tell(*(f"Bo | keeps | a pet{n}" for n in range(12)), "Bo | keeps | a hunting hound")
    assert chat.verdict("Bo | keep | a hunting dog") == "yes"


def test_two_sessions_on_one_base_see_each_other(chat):
    many_pets(chat)
    other = Chat(chat.home, chat.models)
    assert other.verdict("Bo | keep | a hunting dog") == "yes"
    other("forget: Bo | keeps | a hunting hound")
    other.session.close()
    assert chat.verdict("Bo | keep | a hunting dog") == "unknown"


@pytest.mark.parametrize("damage", ["missing", "corrupt"])
def test_the_vector_index_is_rebuilt_without_a_model(chat, damage):
    many_pets(chat)
    chat.session.close()
    folder = database(chat).parent / "chroma"
    shutil.rmtree(folder) if damage == "missing" else (folder / "chroma.sqlite3").write_bytes(b"junk" * 999)
    chat.models.embed = None
    assert chat.verdict("Bo | keep | a hunting dog") == "yes"


def test_a_cancelled_import_leaves_the_base_as_it_was(chat, tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text("\n".join(json.dumps({"name": f"Dish {n}", "ingredients": ["rice"]}) for n in range(600)))
    chat.session._progress = lambda progress: chat.session.cancel() if progress.startswith("Storing") else None
    assert "Cancelled" in chat(f"/import {path}").text
    assert (chat.stored(), chat.names("want: rice")) == ([], [])


def test_a_message_past_the_limit_is_refused(chat):
    assert "20,000" in chat("a " * 20_000).text
