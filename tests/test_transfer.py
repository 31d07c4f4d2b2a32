"""/import, /export and /assert."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.language.frames import MalformedError, parse_line


def test_export_and_import_lose_nothing(chat, tmp_path):
    chat.models.believe("a beagle", "a dog")
    chat.tell(
        "all birds | usually sing", "all birds | fly", "Pip | is | a bird", "all dogs | bark", "Rex | is | a beagle"
    )
    chat(
        "wrong: Pip | not fly",
        "ask: Rex | bark",
        "/reject 2",
        "recipe: Pie | leeks | 20 min",
        "forget: all birds | usually sing",
    )
    chat(
        f"/export {tmp_path / 'a.jsonl'}",
        "/use copy",
        f"/import {tmp_path / 'a.jsonl'}",
        f"/import {tmp_path / 'a.jsonl'}",
    )
    assert [chat.verdict(each) for each in ("Pip | fly", "Pip | is | a bird", "Rex | bark", "Pip | sing")] == [
        "no",
        "yes",
        "unknown",
        "unknown",
    ]
    chat(f"/export {tmp_path / 'b.jsonl'}")
    first, second = (sorted((tmp_path / name).read_text().splitlines()) for name in ("a.jsonl", "b.jsonl"))
    assert first == second


def test_an_export_resaved_as_one_list_still_restores(chat, tmp_path):
    chat("tell: Al | hums", f"/export {tmp_path / 'a.jsonl'}", "/use copy")
    rows = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    (tmp_path / "a.json").write_text(json.dumps(rows, indent=2))
    chat(f"/import {tmp_path / 'a.json'}")
    assert chat.stored() == ["Al hums"]


def test_export_asks_before_overwriting(chat, tmp_path):
    (path := tmp_path / "mine.txt").write_text("precious")
    assert chat(f"/export {path}").kind == "clarify"
    assert path.read_text() == "precious"
    chat("yes")
    assert "sayso_export" in path.read_text()


@pytest.mark.parametrize(
    "line", ['{"formula": 3}', '{"formula": {"verb": "x"}, "source": "user", "said": "", "said_at": ""}', "{broken"]
)
def test_a_damaged_export_imports_nothing(chat, tmp_path, line):
    chat("tell: Al | hums", f"/export {tmp_path / 'a.jsonl'}", "/use copy")
    (tmp_path / "a.jsonl").write_text((tmp_path / "a.jsonl").read_text() + line)
    assert (chat(f"/import {tmp_path / 'a.jsonl'}").kind, chat.stored()) == ("error", [])


def test_recipes_import_once_may_share_a_title_and_can_be_undone(chat, tmp_path):
    rows = [
        {"name": "Soup", "ingredients": [line], "method": "Boil."} for line in ("2 cups chopped leeks", "1 lb beef")
    ]
    (path := tmp_path / "soups.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "Imported 2 recipes" in chat(f"/import {path}").text
    assert "nothing new" in chat(f"/import {path}").text
    assert chat.names("want: vegetarian") == ["Soup"]
    assert "- 2 cups chopped leeks\n\nBoil." in chat("show: the soup").text
    chat.restart()
    assert (chat("/undo").kind, chat.stored()) == ("undone", [])


def test_an_imported_text_cannot_forget_or_overrule(chat, tmp_path):
    (path := tmp_path / "notes.txt").write_text("tell: Bo | skis\n\nforget: Al | hums\n\ntell: Al | not hums")
    reply = chat("tell: Al | hums", f"/import {path}")
    assert chat.stored() == ["Al hums", "Bo skis"]
    assert "Skipped 2" in reply.text


def test_triples_rank_options_each_with_a_proof(chat, tmp_path):
    (path := tmp_path / "rules.tsv").write_text("head\trelation\ttail\nfrost\tCauses\tice\nice\tUsedFor\tskating\n")
    chat.models.entails["People skated.", "skating"] = 0.9
    reply = chat(f"/import {path}", "tell: the pond | froze", "likely: People swam; People skated")
    assert [each.name for each in reply.answers] == ["People skated", "People swam"]
    assert "ice is used for skating" in [step.text for step in reply.proof]
    assert len(reply.other_proofs) == 1


@pytest.mark.parametrize(
    ("formula", "asked"),
    [
        ("lives_in(Ada, Oslo)", "Ada | live | in Oslo"),
        ('needs(Rex, "a daily walk")', "Rex | need | a daily walk"),
        ("~dog(Tib) & sister(Ada, Bo)", "Ada | is | Bo's sister"),
        ("(sings(Al) | acts(Al)) & not acts(Al)", "Al | sing"),
        ("(forall x: even(x) <-> ~odd(x)) & ~even(seven)", "seven | is | odd"),
        ("exists x: cat(x) & hunts(x)", "some cats | hunt"),
    ],
)
def test_what_is_asserted_can_be_asked_in_words(chat, formula, asked):
    assert chat(f"/assert {formula}").kind == "learned"
    assert chat.verdict(asked) == "yes"


@pytest.mark.parametrize(
    "formula",
    [
        "dog(",
        "dog(a) &",
        "~" * 500 + "p(a)",
        "(" * 500,
        "p(a,b,c,d)",
        " | ".join(f"(p(a{n}) & q(a{n}))" for n in range(30)),
    ],
)
def test_a_bad_formula_is_refused(chat, formula):
    assert (chat(f"/assert {formula}").kind, chat.stored()) == ("error", [])


TOKENS = "forall exists x y : , ( ) ( ) & | ~ -> <-> p q dog likes_in Al it _ \" ' 3 all what".split()
FRAME_TOKENS = """; > = AND OR + , / X Y all some not is has who what where it my 's the of in 3 - Al dog
tell: ask: want: recipe:""".split()


@settings(max_examples=200)
@given(st.lists(st.sampled_from(TOKENS), max_size=12))
def test_no_formula_crashes(chat, tokens):
    assert chat("/assert " + " ".join(tokens)).text


@settings(max_examples=400)
@given(
    st.sampled_from(["tell", "ask", "wrong", "forget", "change", "count"]),
    st.lists(st.lists(st.sampled_from(FRAME_TOKENS), min_size=1, max_size=3), min_size=2, max_size=4),
)
def test_no_converter_output_crashes(chat, intent, fields):
    line = f"{intent}: " + " | ".join(map(" ".join, fields))
    try:
        parse_line(line)
    except MalformedError:
        return
    assert chat(line).text
