"""Input far past each stated limit is refused by a process that has little memory and CPU time to spend."""

import gzip
import json
import subprocess
import sys
import zipfile

import pytest

MEGABYTE = b" " * 1_000_000
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (700_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from tui.cli import main
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="resource limits")
def test_every_limit_holds_under_a_cap(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(5_000_000_000)
    (tmp_path / "bomb.jsonl.gz").write_bytes(gzip.compress(MEGABYTE) * 5000)
    archive = zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("recipes.json", "w") as entry:
        entry.writelines([MEGABYTE] * 800)
    (tmp_path / "deep.json").write_text("[" * 1_000_000)
    refusals = {
        f"/import {tmp_path / 'huge.csv'}": "limit",
        f"/import {tmp_path / 'bomb.jsonl.gz'}": "limit",
        f"/import {tmp_path / 'bomb.zip'}": "limit",
        f"/import {tmp_path / 'deep.json'}": "nested",
        "/assert " + "(" * 9000 + "hums(Al)" + ")" * 9000: "nest",
        "/assert " + " | ".join(f"(a{n}(Al) & b{n}(Al))" for n in range(60)): "clauses",
    }
    with (tmp_path / "typed").open("wb") as typed:
        typed.write("".join(f"{line}\n" for line in refusals).encode())
        typed.seek(900_000_000, 1)  # one line, longer than the memory allowed
        typed.write(b"\n/assert hums(Al)\n")
    with (tmp_path / "typed").open("rb") as typed:
        command = [sys.executable, "-c", CAPPED, "--home", str(tmp_path / "home"), "chat", "--json"]
        done = subprocess.run(command, stdin=typed, capture_output=True, check=True)
    *refused, stored = map(json.loads, done.stdout.splitlines())
    for reply, cause in zip(refused, [*refusals.values(), "characters at most"], strict=True):
        assert reply["kind"] in ("error", "clarify")
        assert cause in reply["text"]
    assert stored["kind"] == "learned"
