"""English in, replies out, on the real default models."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import Chat

from assistant.errors import CancelledError
from assistant.language.models import Models
from assistant.settings import Settings

SAYSO = [sys.executable, "-c", "from tui.cli import main; main()"]


def run_chat(home, *lines, prelude="", **environment):
    command = [sys.executable, "-c", f"{prelude}\n{SAYSO[-1]}", "--home", str(home), "chat", "--json"]
    done = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, env=os.environ | environment, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_tell_ask_prove_correct_restart(tmp_path):
    _, _, wish, told, walk, _, repaired = run_chat(
        tmp_path,
        "Recipe: Garlic shrimp, with shrimp, garlic and butter",
        "Recipe: Cajun catfish stew, with catfish, tomatoes and cayenne",
        "I'd like a seafood recipe with a kick to it.",
        "Dogs need a daily walk. Rumble is a beagle.",
        "Does Rumble need a daily walk?",
        "Recipe: Nan's bake, with skrei and potatoes",
        "That's wrong, skrei is seafood.",
    )
    assert wish["answers"][0]["name"] == "Cajun catfish stew"
    assert re.search(r"^  1\. .* \d\.\d\d\)$", wish["text"], re.MULTILINE)
    assert told["text"] == "Stored:\n  - every dog needs a daily walk\n  - Rumble is a beagle"
    assert walk["verdict"] == "yes"
    assert [step["text"] for step in walk["proof"] if step["source"] == "model"] == ["a beagle is a dog"]
    assert repaired["kind"] == "repaired"

    (reopened,) = run_chat(tmp_path, "Does Nan's bake contain seafood?")
    assert reopened["verdict"] == "yes"
    assert [step["said"] for step in reopened["proof"] if step["source"] == "repair"] == [
        "That's wrong, skrei is seafood."
    ]


def test_the_tutorial_says_what_happens(english):
    transcript = "\n".join(
        re.findall(r"```text\n(.*?)```", (Path(__file__).parent.parent / "docs/tutorial.md").read_text(), re.DOTALL)
    )
    turns = [turn.strip().splitlines() for turn in re.split(r"^> ", transcript, flags=re.MULTILINE)[1:]]
    assert len(turns) > 10
    for message, *shown in turns:
        text = re.sub(r"0\.\d\d", "0.xx", english(message).text)
        for line in shown:
            assert re.sub(r"0\.\d\d", "0.xx", line).strip() in text, message


def test_a_line_that_is_not_understood_says_so_and_the_rest_is_stored(english):
    garbled = "Bo " + "and " * 90 + "hums."
    reply = english(f"Ada lives in Oslo. {garbled}")
    assert (reply.kind, english.stored()) == ("learned", ["Ada lives in Oslo"])
    assert 'I did not understand "Bo and and' in reply.text
    assert (english(garbled).kind, len(english.stored())) == ("clarify", 1)


@pytest.mark.parametrize(
    ("told", "question", "verdict"),
    [
        ("Quill purchased a bicycle.", "Did Quill buy a bike?", "yes"),
        ("Quill purchased a bicycle.", "Did Quill sell a bike?", "unknown"),
        ("Quill purchased a bicycle.", "Did Ferro buy a bike?", "unknown"),
        ("Quill keeps a catfish.", "Does Quill keep a cat?", "unknown"),
        ("Quill keeps a dog.", "Does Quill keep a poodle?", "unknown"),
        ("Quill admires Ferro.", "Does Ferro admire Quill?", "unknown"),
        ("Quill is a plumber.", "Is Quill a singer?", "unknown"),
        ("Quill is a snark.", "Is Quill a siskin?", "unknown"),
        ("Quill is a wumpus.", "Is Quill an animal?", "unknown"),
    ],
)
def test_model_steps_find_links_and_refuse_false_friends(english, told, question, verdict):
    assert english(told).kind == "learned"
    assert english(question).verdict == verdict


def test_the_lnn_papers_examples_in_english(english):
    english(
        "If X is American and Y is a weapon and X sells Y to Z and Z is hostile, then X is a criminal.",
        "If Nono owns X and X is a missile, then West sells X to Nono.",
        "All missiles are weapons. If X is an enemy of America, then X is hostile.",
        "Nono owns M1. M1, M2 and M3 are missiles. West is American.",
        "Nono, Wakanda and Gotham are enemies of America.",
    )
    reply = english("/trace Is West a criminal?")
    assert reply.verdict == "yes"
    assert not re.search("M2|M3|Wakanda|Gotham", reply.text)

    english("/use shapes", "Cee and Kay are squares. Every square is a rectangle. Every rectangle has four sides.")
    reply = english("/trace Does anything have four sides?")
    assert (reply.verdict, reply.trace[-1].node) == ("yes", "Exists")


def test_the_demo_kitchen(english):
    assert "Skipped" not in english("/demo").text
    names = english.names("What can I cook for Ada and me, something spicy?")
    assert "Blackened salmon" in names
    assert not {"Satay noodles", "Mushroom risotto", "Baked pears"} & set(names)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_once_prepared_nothing_touches_the_network_or_imports_torch(tmp_path, real_models):
    real_models.load()
    watch = f"""
import atexit, os, sys
seen = []
sys.addaudithook(lambda event, args: seen.append(event) if event in ("socket.connect", "socket.getaddrinfo") else None)
def report():
    links = [os.path.realpath(f"/proc/self/fd/{{fd}}") for fd in os.listdir("/proc/self/fd")]
    inet = {{row.split()[9] for kind in ("tcp", "udp") for row in list(open(f"/proc/net/{{kind}}"))[1:]}}
    seen.extend(link for link in links if link.partition("socket:[")[2].rstrip("]") in inet)
    open({str(tmp_path / "seen")!r}, "w").write(repr([seen, "torch" in sys.modules, "chromadb" in sys.modules]))
atexit.register(report)
"""
    pets = "Bo keeps a hen, a goat, a duck, a pig, a cow, a ferret, a newt, a swan and a poodle."
    tracing = {"LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "x", "LANGSMITH_ENDPOINT": "http://127.0.0.1:9"}
    *_, answer = run_chat(tmp_path, pets, "Does Bo keep a dog?", prelude=watch, **tracing)
    assert answer["verdict"] == "yes"
    assert (tmp_path / "seen").read_text() == "[[], False, True]"


def test_a_model_that_cannot_be_had_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    chat = Chat(tmp_path, None, cache=tmp_path / "cache")
    reply = chat("Bo hums.")
    assert (reply.kind, chat.stored()) == ("error", [])
    assert "huggingface.co" in reply.text
    chat.session.close()


def test_interrupted_preparation_and_a_damaged_model_are_both_made_good(tmp_path, cache_without_embedder):
    def interrupt(progress):
        if progress.startswith("Preparing"):
            raise CancelledError

    with pytest.raises(CancelledError):
        Models(Settings(cache=tmp_path), interrupt).load()
    assert not list(tmp_path.glob("embedding-*"))
    vector = Models(Settings(cache=tmp_path)).embedder.embed(["soup"])
    assert not list(tmp_path.glob("partial-*"))

    # Damaged weights still load.
    weights = next(tmp_path.glob("embedding-*/model.data"))
    damaged = weights.with_suffix(".damaged")
    damaged.write_bytes(bytes(weights.stat().st_size))
    damaged.replace(weights)
    assert Models(Settings(cache=tmp_path)).embedder.embed(["soup"]) == pytest.approx(vector, abs=1e-5)


def test_a_sentence_reads_the_same_alone_in_a_batch_and_by_beams(real_models):
    best, several = real_models.converter.proposers
    sentences = ["Bo hums.", "Anyone who keeps bees and lives in Ayr needs a licence.", "Where is the key?"]
    alone = [best([each])[0][0].line for each in sentences]
    assert [each[0].line for each in best(sentences)] == alone
    assert [(each[0].line, len({c.line for c in each}) > 2) for each in several(sentences)] == [
        (a, True) for a in alone
    ]


@pytest.mark.parametrize(
    ("wish", "first"),
    [
        ("I have a sore throat and want something soothing.", "Chicken broth"),
        ("What can I bring to a child's birthday party?", "Cupcakes with sprinkles"),
        ("Something like a kebab, please.", "Grilled lamb skewers"),
    ],
)
def test_an_indirect_wish_is_ranked_by_the_recipe_model(english, tmp_path, wish, first):
    names = ["Chicken broth", "Cupcakes with sprinkles", "Grilled lamb skewers", "Salted tortilla chips", "Negroni"]
    (tmp_path / "all.json").write_text(json.dumps([{"name": each} for each in names]))
    reply = english(f"/import {tmp_path / 'all.json'}", wish)
    assert (*reply.answers, *reply.near_misses)[0].name == first


def test_an_allergy_in_a_hard_sentence_is_not_lost(english):
    english(
        "Recipe: Satay, with chicken and peanuts",
        "Recipe: Pilaf, with rice and peas",
        "After that awful night at the hospital, the consultant wants Ansa kept well away from peanuts.",
    )
    assert english.names("What can I cook for Ansa?") == ["Pilaf"]


def test_a_question_is_no_request_where_there_are_no_recipes(english):
    english("The cart has three wheels.")
    assert [english(f"Does anything have {each}?").verdict for each in ("three wheels", "wheels")] == ["yes", "yes"]
    assert "no recipes yet" in english("What can I cook?").text
