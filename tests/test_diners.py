"""Who is eating, what they avoid and what they like."""

import pytest


@pytest.fixture
def larder(chat):
    chat("recipe: Omelette | eggs, butter", "recipe: Hotpot | lamb, potatoes", "recipe: Risotto | rice, porcini")
    return chat


def test_a_liking_breaks_ties_and_is_named(larder):
    reply = larder("tell: Juno | adores | mushrooms", "want: for Juno")
    assert [each.name for each in reply.answers] == ["Risotto", "Hotpot", "Omelette"]
    assert "Juno adores mushrooms" in reply.text


def test_an_allergy_outranks_a_liking(larder):
    larder.tell("Juno | loves | eggs", "Al | is | allergic | to eggs")
    assert "Omelette" not in larder.names("want: for Juno, Al")


@pytest.mark.parametrize(
    ("told", "diners"),
    [
        ("Grandad Osric | can not eat | lamb", "Osric"),
        ("Wilma | is | my mum; Wilma | avoids | red meat", "Mum"),
        ("Nell, Oskar | is | My book club; Oskar | is | vegetarian", "the book club"),
    ],
)
def test_a_diner_is_known_by_other_words(larder, told, diners):
    larder.tell(told)
    assert sorted(larder.names(f"want: for {diners}")) == ["Omelette", "Risotto"]


def test_what_happens_if_someone_eats_a_food_can_rule_it_out(larder):
    larder.models.entails["If Bo eats eggs, then Bo faints.", "Eggs is bad for Bo."] = 0.9
    larder.tell("Bo | eats | eggs > Bo | faints", "Bo | eats | lamb > Bo | sings")
    assert sorted(larder.names("want: for Bo")) == ["Hotpot", "Risotto"]


def test_a_salvaged_diet_never_rules_out_all_food(chat):
    sentence = "? Spicy food finishes Posy off"
    chat.models.entails |= {(sentence, f"Posy should not eat {each}."): 0.95 for each in ("food", "spicy food")}
    chat(sentence)
    assert chat.stored() == ["Posy cannot eat spicy food"]


def test_a_recipe_told_by_a_pronoun_is_the_one_just_named(chat):
    chat("recipe: Dock rice | -", "recipe: It | rice, crab")
    assert chat.verdict("Dock rice | has | shellfish") == "yes"


def test_a_cake_need_not_list_cake(chat):
    chat.models.entails["Drizzle, made with flour and lemons.", "This dish is cake."] = 0.9
    chat("recipe: Drizzle | flour, lemons")
    assert chat.names("want: cake") == ["Drizzle"]
