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
        ("Lumen | eats | only vegetarian food", "Lumen"),
        ("Nell, Oskar | is | The choir; Oskar | is | vegetarian", "the choir"),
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


@pytest.mark.parametrize(("said", "count"), [("Bo isn't coming after all", 3), ("Bo isn't coming until eight", 2)])
def test_a_guest_who_cancels_no_longer_counts(larder, said, count):
    larder("tell: Bo | is | vegetarian", "want: for Bo")
    assert len(larder.names(f"{said} >> more: for Bo")) == count


def test_an_exception_raises_no_doubt(chat):
    chat("recipe: Almond thins | almonds, sugar", "recipe: Pecan thins | pecans, sugar")
    chat.tell("Tess | can not eat | nuts; Tess | can eat | almonds")
    assert chat.names("want: for Tess") == ["Almond thins"]


def test_tea_may_be_a_meal(larder):
    assert len(larder.names("What is for tea? >> want: tea")) == 3


def test_a_wish_given_instead_replaces_the_last_and_keeps_exclusions(larder):
    larder("want: lamb; not egg")
    assert larder.names("Something with rice instead >> more: rice") == ["Risotto"]
    assert larder.names("With butter instead >> more: butter") == []


def test_to_avoid_hot_food_is_to_avoid_chilli(chat):
    chat("recipe: Jerk | chicken, scotch bonnets", "recipe: Mash | potatoes", "tell: Pim | can not eat | hot food")
    assert chat.names("want: for Pim") == ["Mash"]


def test_only_pasta_that_often_has_egg_is_in_doubt(chat):
    chat(*(f"recipe: {each} bake | {each}" for each in ("penne", "pasta", "fettuccine", "tagliatelle")))
    assert chat("tell: I | am | allergic | to eggs", "want:").answers[0].name == "penne bake"
    assert len(chat.names("want:")) == 1
