import gzip
import json
import tarfile
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import CancelledError, SaysoError
from assistant.importing import limits
from assistant.importing.contents import Contents, Skipped, Triple
from assistant.importing.durations import minutes
from assistant.importing.files import read_path
from assistant.importing.pasted import pasted_recipe
from assistant.recipes.recipe import Recipe

LINES = ["2 eggs", "1 cup milk"]
FLAN = Recipe("Flan", tuple(LINES), ("sweet",), 30, "", "Bake.")
PLAIN = {"title": "Flan", "ingredients": LINES, "tags": ["sweet"], "minutes": 30, "directions": ["Bake."]}
SCHEMA: dict[str, object] = {"@type": "Recipe"}
SCHEMA |= {"name": "Flan", "recipeIngredient": LINES, "keywords": "sweet", "totalTime": "PT30M"}
SCHEMA["recipeInstructions"] = [{"name": "Oven", "itemListElement": [{"@type": "HowToStep", "text": "Bake."}]}]
PAPRIKA = {"name": "Flan", "ingredients": "\n".join(LINES), "categories": ["sweet"], "directions": "Bake."}
PAPRIKA |= {"prep_time": "10 min", "cook_time": "20 min"}
MEALIE = {"name": "Flan", "tags": [{"name": "sweet"}], "total_time": "30 Minutes", "recipe_instructions": ["Bake."]}
MEALIE["recipe_ingredient"] = [
    {"note": "2 eggs", "food": None, "quantity": 1, "disable_amount": True},
    {"quantity": 1, "unit": {"name": "cup"}, "food": {"name": "milk"}},
]
BACKUP = {
    "recipes": [{"id": 1, "name": "Flan", "total_time": "30"}],
    "recipes_ingredients": [{"recipe_id": 1, "quantity": 2, "food_id": 7}, {"recipe_id": 1, "note": "1 cup milk"}],
    "ingredient_foods": [{"id": 7, "name": "eggs"}],
    "recipe_instructions": [{"recipe_id": 1, "text": "Bake."}],
    "tags": [{"id": 3, "name": "sweet"}],
    "recipes_to_tags": [{"recipe_id": 1, "tag_id": 3}],
}
CSV = 'name,ingredients,tags,minutes,method\nFlan,"2 eggs, 1 cup milk",sweet,30,Bake.\n'
TEXT = "Flan\nTags: sweet\nTime: 30 min\nIngredients:\n2 eggs\n1 cup milk\nMethod:\nBake."
MARKDOWN = "---\ntags: [sweet]\n---\n# Flan\n- Total time: 30 min\n## Ingredients\n- 2 **eggs**\n- 1 cup\n  milk\n"
MICRODATA = """<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Flan</h1>
<p itemprop="author" itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada</b></p>
<meta itemprop="totalTime" content="PT30M"><meta itemprop="keywords" content="sweet">
<li itemprop="recipeIngredient">2 eggs</li><li itemprop="recipeIngredient">1 cup milk</li>
<p itemprop="recipeInstructions">Bake.</p></div>"""


def zipped(entries: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(name: str, data: bytes) -> bytes:
    with tarfile.open(fileobj=(buffer := BytesIO()), mode="w") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(data)
        archive.addfile(entry, BytesIO(data))
    return buffer.getvalue()


FLANS: dict[str, str | bytes] = {
    "plain.csv": CSV,
    "utf16.csv": CSV.encode("utf-16"),
    "excel.csv": "\ufeffMy recipes;;\r\n;;\r\nTITLE;Ingredients;Tags;Time (min);Method\r\n;;\r\n"
    'Flan;"2 eggs\r\n1 cup milk";sweet;30;Bake.\r\n',
    "columns.tsv": "name\tingredient 1\tingredient 2\ttags\ttime\tsteps\nFlan\t2 eggs\t1 cup milk\tsweet\t0:30\tBake.",
    "rows.csv": "recipe,ingredient,tags,time,method\nFlan,2 eggs,sweet,30,Bake.\nFlan,1 cup milk,,,\n",
    "fenced.csv": f"```\n{CSV}Total,,,30,\n```\n",
    "pictures.csv": CSV.replace("method", "method,picture,").replace("Bake.", "Bake.,a.jpg,b.jpg"),
    "pandas.csv": CSV.replace("2 eggs, 1 cup milk", str(LINES)),
    "plain.json": json.dumps([PLAIN]),
    "wrapped.json": json.dumps({"name": "My book", "recipes": [PLAIN]}),
    "groups.json": json.dumps(PLAIN | {"ingredients": [{"name": "Custard", "items": LINES}]}),
    "plain.jsonl.gz": gzip.compress(json.dumps(PLAIN).encode(), mtime=0),
    "graph.jsonld": json.dumps({"@graph": [{"@type": "Person", "name": "Ada"}, SCHEMA]}),
    "page.html": f'<html><script type="application/ld+json">{json.dumps(SCHEMA)}</script>',
    "microdata.html": MICRODATA,
    "flan.md": MARKDOWN + "## Directions\n1. Bake.\n",
    "flan.txt": TEXT,
    "all.paprikarecipes": zipped({"Flan.paprikarecipe": gzip.compress(json.dumps(PAPRIKA).encode(), mtime=0)}),
    "mealie.zip": zipped({"flan/flan.json": json.dumps(MEALIE).encode(), "__MACOSX/._flan.json": b"\0", "a.webp": b""}),
    "backup.zip": zipped({"database.json": json.dumps(BACKUP).encode()}),
    "escape.tgz": gzip.compress(tarred("../flan.csv", CSV.encode()), mtime=0),
}


def read(folder: Path, name: str, data: str | bytes) -> Contents:
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_path(folder / name, lambda _: None)


@pytest.mark.parametrize("name", FLANS)
def test_every_format_gives_the_same_recipe(tmp_path: Path, name: str) -> None:
    assert read(tmp_path, name, FLANS[name]) == Contents(recipes=[FLAN])
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_cooklang(tmp_path: Path) -> None:
    text = ">> time: 1h30\nBoil @rice{200%g} in a #pot{} -- not @ham\nfor ~{9%min}.\n\nAdd @salt, @?pine nuts{}(whole)."
    lines = ("200 g rice", "salt", "pine nuts, whole (optional)")
    method = "Boil rice in a pot for 9 min.\nAdd salt, pine nuts (whole)."
    assert read(tmp_path, "Pilaf.cook", text).recipes == [Recipe("Pilaf", lines, (), 90, "", method)]


def test_markdown_keeps_the_parts_of_a_dish_and_splits_dishes(tmp_path: Path) -> None:
    pie = "# Pie\n## Ingredients\n- flour\n## Filling\n| Amount | Food |\n|-|-|\n| 2 | pears |\n## Method\n- 1 egg\n"
    first, second = read(tmp_path, "book.md", pie + "# Tea\n## Ingredients\n- tea\n").recipes
    assert first.ingredients == ("flour", "## Filling", "Amount Food:", "2 pears", "1 egg")
    assert second == Recipe("Tea", ("tea",))


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "Tail;HEAD;Relation\nmice;cats;chase"), ("a.tsv", "cats\tchase\tmice"), ("a.txt", "cats\tchase\tmice")],
)
def test_triples(tmp_path: Path, name: str, text: str) -> None:
    assert read(tmp_path, name, text) == Contents(triples=[Triple("cats", "chase", "mice")])


def test_prose_and_exports_are_passed_on(tmp_path: Path) -> None:
    assert read(tmp_path, "a.md", "# Pets\n\nRex is a **dog**.\x1b").texts == ["Rex is a dog.\ufffd"]
    rows = read(tmp_path, "a.jsonl", '{"sayso_export": 1}\n{"name": "x"}\n')
    assert rows == Contents(exports=[{"sayso_export": 1}, {"name": "x"}])


def test_a_folder_reports_what_it_skips(tmp_path: Path) -> None:
    (tmp_path / "a.jsonl").write_text('{"name": "Toast"}\n{"tags": []}\n{"name"\n')
    (tmp_path / "b.csv").write_text("name,ingredients\nSatay,chicken,peanuts\n")
    (tmp_path / "loop").symlink_to(tmp_path)
    contents = read_path(tmp_path, lambda _: None)
    assert contents.recipes == [Recipe("Toast")]
    assert Skipped("a.jsonl, line 2", "it has no name or title") in contents.skipped
    assert {each.where for each in contents.skipped} == {"a.jsonl, line 2", "a.jsonl, line 3", "b.csv, line 2", "loop"}


REFUSALS: list[tuple[str, str | bytes, str]] = [
    ("a.csv", "", "it is empty"),
    ("a.csv", "x,y\n1,2", "no header"),
    ("a.csv", 'name,ingredients\nA,"egg\nB,milk\n', "line 2 has a misplaced or unclosed quote"),
    ("a.csv", "name\nCrème".encode("cp1252"), "line 2 is not UTF-8"),
    ("a.json", '[\n{"name": "A", "ingredients": [\n{"name": "egg"}\n', "not valid JSON"),
    ("a.json", "[" * 100_000, "nested"),
    ("a.json", json.dumps({"name": "a" * 301}), "longer than 300"),
    ("a.json", json.dumps({"name": "a", "ingredients": ["egg"] * 501}), "more than 500 ingredients"),
    ("a.md", "---\na: &a [x]\nb: *a\n---\n", "aliases"),
    ("a.md", "[" * 50_001, "square brackets"),
    ("a.json", json.dumps({"name": "a", "ingredients": f"[0x{'f' * 9000}]"}), "longer than 2,000"),
    ("a.html", "<p>Hello</p>", "no schema.org Recipe"),
    ("a.xlsx", zipped({"a.xml": b""}), "save it as CSV"),
    ("a.zip", zipped({"a.csv": CSV.encode()})[:60], "damaged"),
    ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}), "nested more than 3"),
    ("a.zip", zipped({"a.csv": bytes(2_000_001)}), "limit of 2 MB"),
    ("a.csv.gz", gzip.compress(bytes(2_000_001)), "limit of 2 MB"),
    ("a.zip", zipped({f"{n}.csv": bytes(1_500_000) for n in range(3)}), "more than 4 MB"),
]


@pytest.mark.parametrize(("name", "data", "cause"), REFUSALS, ids=[cause for *_, cause in REFUSALS])
def test_refusals(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, name: str, data: str | bytes, cause: str) -> None:
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000_000)
    monkeypatch.setattr(limits, "TOTAL_BYTES", 4_000_000)
    with pytest.raises(SaysoError, match=cause):
        read(tmp_path, name, data)


def test_a_missing_file(tmp_path: Path) -> None:
    with pytest.raises(SaysoError, match="no such file"):
        read_path(tmp_path / "gone.csv", lambda _: None)


def test_progress_can_cancel_inside_a_file(tmp_path: Path) -> None:
    def cancel(message: str) -> None:
        if message == "Reading a.csv, line 500":
            raise CancelledError

    (tmp_path / "a.csv").write_text("name\n" + "Toast\n" * 600)
    with pytest.raises(CancelledError):
        read_path(tmp_path / "a.csv", cancel)


@pytest.mark.parametrize("text", ["PT1H30M", "P0DT1H30M", "1 hr 30 mins", "1½ hours", "1,5 h", "1:30", "80-90 min"])
def test_times(text: str) -> None:
    assert minutes(text) == 90


@pytest.mark.parametrize("text", ["1,200", "1.200", "1 200 min", "1.2E+03"])
def test_times_as_spreadsheets_write_them(text: str) -> None:
    assert minutes(text) == 1200


def test_pasted_recipes() -> None:
    assert pasted_recipe(TEXT) == FLAN
    assert pasted_recipe("Add this recipe:\n" + TEXT) == FLAN
    assert pasted_recipe("Flan\n- 2 eggs\n- 1 cup milk\n\nBake it well.") == Recipe(
        "Flan", tuple(LINES), method="Bake it well."
    )
    assert pasted_recipe("Flan\nIngredients: 2 eggs, 1 cup milk") == Recipe("Flan", tuple(LINES))


@pytest.mark.parametrize(
    "text",
    [
        "Ada is allergic to:\n- peanuts\n- milk",
        "Ada's allergies:\n- peanuts\n- milk",
        "Tom dislikes\n- peanuts\n- milk",
        "What can I cook with these?\nIngredients: eggs, milk",
        "Rex is a dog.\n2 cats live here.\n3 mice eat cheese.",
        "Facts\n- Ada likes eggs\n- Tom likes milk",
        "Flan",
    ],
)
def test_other_messages_are_no_recipes(text: str) -> None:
    assert pasted_recipe(text) is None


KEYS = st.sampled_from("name ingredients recipes @type food text tags time recipes_ingredients head steps".split())
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8) | st.just("Recipe"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([*FLANS, "a.cook"]), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=9), VALUES)
def test_no_bytes_give_a_traceback(
    tmp_path_factory: pytest.TempPathFactory, name: str, at: int, cut: int, noise: bytes, value: object
) -> None:
    sample = FLANS.get(name, "---\ntitle: a\n---\nMix @egg{2} in #pot for ~{1%min}.")
    data = sample.encode() if isinstance(sample, str) else sample
    at %= len(data)
    damaged = data[:at] + noise + data[at + cut :]
    for file, content in ((name, damaged), (name, noise), ("any.json", json.dumps(value).encode())):
        with suppress(SaysoError):
            assert read(tmp_path_factory.getbasetemp(), file, content).count()
    with suppress(SaysoError):
        pasted_recipe(damaged.decode(errors="replace"))
