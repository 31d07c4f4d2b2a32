"""A process killed at a random moment loses nothing that it acknowledged. SAYSO_TEST_KILLS=100 runs the long form."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from assistant import Session
from assistant.language.models import Models
from assistant.settings import Settings

KILLS = int(os.environ.get("SAYSO_TEST_KILLS", "8"))
INGREDIENTS = "rice leeks peas cod salt figs tofu kale lime oats".split()


def messages(folder, run):
    """Each with the text that shows it took effect. None needs a model."""
    for n in range(40):
        who, path = f"Al{run}x{n}", folder / f"{run}-{n}.json"
        path.write_text(json.dumps({"name": f"Dish{run}x{n}", "ingredients": INGREDIENTS}))
        yield f"/assert hums({who}) & skis({who})", f"{who} skis"
        yield f"/assert ~hums({who})", f"{who} skis"
        yield "the new one", f"{who} does not hum"
        yield f"/import {path}", f"Dish{run}x{n} is a recipe"


def test_kills(tmp_path):
    r, acknowledged = random.Random(0), set()
    command = [sys.executable, "-c", "from tui.cli import main; main()", "--home", str(tmp_path), "chat", "--json"]
    for run in range(KILLS):
        script = list(messages(tmp_path, run))
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as chat:
            print(*(message for message, _ in script), sep="\n", file=chat.stdin, flush=True)
            replies = [chat.stdout.readline() for _ in range(r.randint(1, 8))]
            time.sleep(r.random() / 20)
            chat.kill()
            replies += [line for line in chat.stdout if line.endswith("\n")]
        assert "error" not in {json.loads(line)["kind"] for line in replies}
        acknowledged |= {effect for _, effect in script[: len(replies)]}

    with Session(home=tmp_path) as session:
        stored = {entry.text for entry in session.statements(limit=-1)}
    assert acknowledged <= stored
    for subject in {text.split()[0] for text in stored}:
        said = {text.removeprefix(subject) for text in stored if text.split()[0] == subject}
        assert said in ({" hums", " skis"}, {" does not hum", " skis"}) or len(said) == len(INGREDIENTS) + 1


@pytest.mark.skipif(os.name != "posix", reason="process groups")
@pytest.mark.parametrize("run", range(max(KILLS // 8, 1)))
def test_a_kill_while_a_model_is_being_prepared(cache_without_embedder, real_models, run):
    r, cache = random.Random(run), cache_without_embedder
    command = [sys.executable, "-c", "from tui.cli import main; main()", "--home", str(cache / "home"), "doctor"]
    environment = os.environ | {"SAYSO_CACHE": str(cache)}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=environment, start_new_session=True
    ) as doctor:
        assert any("Preparing" in line for line in doctor.stderr)
        time.sleep(2 * r.random())
        os.killpg(doctor.pid, signal.SIGKILL)
    vector = Models(Settings(cache=cache)).embedder.embed(["soup"])
    assert vector == pytest.approx(real_models.embedder.embed(["soup"]), abs=1e-5)
    assert not list(cache.glob("partial-*"))
