import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.knowledge import lexicon
from assistant.recipes.ingredients import read_ingredient
from assistant.recipes.recipe import Ingredient


def shown(line: str) -> str:
    return "; ".join(" | ".join(each.foods) + "?" * each.optional for each in read_ingredient(line))


def test_a_line_becomes_its_food() -> None:
    assert read_ingredient("2 cups finely chopped walnuts, toasted") == [Ingredient(("walnuts",))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 (14-ounce) can coconut milk", "coconut milk"),
        ("1½ tbsp Dijon mustard", "Dijon mustard"),
        ("200g/7oz Gruyère, grated", "Gruyère"),
        ("3 cloves garlic, minced", "garlic"),
        ("3 whole cloves", "cloves"),
        ("1 lb ground beef", "ground beef"),
        ("1 tsp cream of tartar", "cream of tartar"),
        ("2 Ei(er)", "Ei"),
        ("1 lb chiken", "chicken"),
        ("butter or olive oil", "butter | olive oil"),
        ("4 cups chicken or vegetable stock", "chicken stock | vegetable stock"),
        ("1 cup walnuts, pecans, or almonds", "walnuts | pecans | almonds"),
        ("2 tbsp butter (or margarine)", "butter | margarine"),
        ("3 or 4 eggs", "eggs"),
        ("salt and pepper", "salt; pepper"),
        ("Salt & pepper, to taste", "Salt; pepper"),
        ("1 egg, beaten with milk or water", "egg; milk | water"),
        ("tuna packed in olive oil", "tuna; olive oil"),
        ("1 cup nuts (such as cashews)", "nuts; cashews"),
        ("1 tbsp soy (reduced sodium) sauce", "soy sauce"),
        ("cannellini (kidney) beans", "cannellini beans; kidney beans"),
        ("no more than 2 eggs", "eggs"),
        ("2 eggs free range", "eggs"),
        ("For the sauce: 2 tbsp tahini", "tahini"),
        ("Garnish: sesame seeds; chives", "sesame seeds; chives"),
        ("peanuts (optional)", "peanuts?"),
        ("Optional: peanuts and chives", "peanuts?; chives?"),
        ("1 cup flour, plus walnuts if desired", "flour; walnuts?"),
        ("1 lb shrimp, peeled if desired", "shrimp"),
        ("1 lb shrimp (tails optional)", "shrimp"),
        ("skrei", "skrei"),
        ("200g zibzab, sliced", "zibzab"),
        ("cod or skrei", "cod | skrei"),
        ("salt, zibzab and pepper", "salt; zibzab; pepper"),
        ("4 zibzab skewers", "zibzab skewers"),
        ("豆腐 200g", "豆腐"),
        ("100 g vegan cheese, grated", "vegan cheese"),
        ("2 cups gluten-free flour", "gluten-free flour"),
        ("For the sauce:", ""),
        ("## Filling", ""),
        ("Special equipment: a pastry bag", ""),
        ("8 wooden skewers, soaked in water", ""),
        ("*Available in the Asian foods section of supermarkets.", ""),
        ("", ""),
    ],
)
def test_lines(line: str, expected: str) -> None:
    assert shown(line) == expected


@pytest.mark.parametrize("template", ["2 cups {}, chopped", "1 tbsp zibzab (made with {})", "zibzab, {}"])
def test_every_lexicon_food_survives(template: str) -> None:
    lost = []
    for name, food in lexicon.foods().items():
        names = [each for ingredient in read_ingredient(template.format(name)) for each in ingredient.foods]
        if food not in [mention.food for each in names for mention in lexicon.mentions(each)]:
            lost.append(name)
    assert set(lost) <= {"food", "dish", "skewer"}


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from("or and , ( ) : 2 cups egg red optional no & /".split()) | st.text(max_size=5)))
def test_any_line_gives_printable_names(words: list[str]) -> None:
    for ingredient in read_ingredient(" ".join(words)):
        assert ingredient.foods
        assert all(name and "\x1b" not in name for name in ingredient.foods)
