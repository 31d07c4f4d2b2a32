"""Splitting, masking and the checks, with scripted proposals."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.converter import Candidate, Converter
from assistant.language.frames import parse_line
from assistant.language.masking import mask
from assistant.language.sentences import split_sentences
from training.examples import HELD_OUT, read_examples
from training.generate import generate
from training.marked import read_requests
from training.noise import vary
from training.phrases import Phrases


def read(sentence, *lines, probability=0.99):
    (reading,) = Converter([lambda _: [[Candidate(line, probability) for line in lines]]]).read([sentence])
    return reading


@pytest.mark.parametrize(
    ("message", "sentences"),
    [
        ("Dr. Ng is here. Is she? yes", ["Dr. Ng is here.", "Is she?", "yes"]),
        ('Which is likelier: "It rained. We left" or "No."?', ['Which is likelier: "It rained. We left" or "No."?']),
        (
            "Ada B. Wells paid $3.50. A depends on C. C is up.\nBye",
            ["Ada B. Wells paid $3.50.", "A depends on C.", "C is up.", "Bye"],
        ),
    ],
)
def test_sentences(message, sentences):
    assert split_sentences(message) == sentences


def test_what_the_tokenizer_cannot_spell_is_masked_and_restored():
    assert mask("Şule\u2019s jar [/b holds \u201ca | b; c\u201d 🍓").text == 'Sule\'s jar Q1 holds "Q2"'
    (frame,) = read("Şule likes “a | b; c”", "tell: Sule | likes | Q1").acts[0].nodes
    assert (frame.subject, frame.rest) == ("Şule", ("a | b; c",))


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("Maret is a vet", "tell: Mary | is | a vet"),
        ("Ada is a retired vet", "tell: Ada | is | a vet"),
        ("Ada doesn't eat pork", "tell: Ada | eat | pork"),
        ("Ada eats pork", "tell: Ada | not eats | pork"),
        ("Ada is 34", "tell: Ada | is | 43"),
        ("Apart from tuna, Ada eats no fish", "tell: Ada | not eats | fish"),
        ("If Bo is not red then Bo is big", "tell: Bo | is | red > Bo | is not | big"),
        ("Everyone calls him Bix", "tell: X | is called | Bix"),
        ("Never forget that Bo hums", "forget: Bo | hums"),
        ("I miss the dessert I had", "forget: I | had | the dessert"),
        ("Bo has relocated to Linz", "change: Bo | not lives | in Linz"),
        ("A cake without nuts", "want: cake; nuts"),
        ("Lose the ones with ham", "more: ham"),
        ("Kale needs eating, ideas?", "want: not kale"),
        ("Cod or else hake", "want: cod / not hake"),
        ("Grilled fish, but not salmon", "want: Grilled; salmon"),
        ("A curry that isn't too spicy", "want: curry; spicy"),
        ("Any soup other than tomato", "want: soup; tomatoes"),
        ("With leftover ham I make a recipe called hash, with leeks", "recipe: hash | leeks"),
        ("A cake, but I'm allergic to nuts", "want: cake"),
        ("Something in under an hour", "want: quick"),
        ("Bo hums", "Sure! Here is the line."),
    ],
)
def test_a_misreading_is_doubted(sentence, line):
    reading = read(sentence, line)
    assert reading.doubt
    assert reading.acts == ()


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("Something from Jamaica, but not goat", "want: Jamaican; not goat"),
        ("A colleague lent me her recipe for dal, with lentils", "recipe: dal | lentils"),
        ("Could I serve Bo the pie?", "ask: Bo | can eat | the pie"),
        ("btw i dont like celery", "tell: i | not like | celery"),
        ("Don't forget that Bo is vegan.", "tell: Bo | is | vegan"),
        ("Hang on, Bo is my niece, not my aunt", "wrong: Bo | is | my niece; Bo | is not | my aunt"),
        ("No, the mash isn't spicy, that's only its name", "wrong: the mash | is not | spicy"),
        ("Bo has relocated to Linz", "change: Bo | lives | in Linz"),
        ("Bo is alergic to figs", "tell: Bo | is | allergic | to figs"),
        ("The bun has no salt", "tell: The bun | not contains | salt"),
        ("Isn't Bo a vet?", "ask: Bo | is | a vet"),
    ],
)
def test_a_sound_reading_passes(sentence, line):
    assert read(sentence, line).acts == parse_line(line)


@pytest.mark.parametrize(
    ("sentence", "line", "restored"),
    [
        ("Zorvika joined the UFC", "tell: Zorvicka | joined | the UCF", "tell: Zorvika | joined | the UFC"),
        ("The gravy is gluten-free", "tell: The gravy | is not | gluten", "tell: The gravy | is | gluten-free"),
    ],
)
def test_what_was_miscopied_is_put_back(sentence, line, restored):
    assert read(sentence, line).acts == parse_line(restored)


def test_the_first_sound_candidate_wins_but_never_mere_small_talk():
    assert read("Bo hums", "tell: Al | hums", "tell: Bo | hums").line == "tell: Bo | hums"
    assert read("Bo hums", "tell: Al | hums", "none:").doubt


def test_removing_knowledge_needs_more_confidence_than_asking():
    assert read("Forget that Bo hums", "forget: Bo | hums", probability=0.45).doubt
    assert not read("Does Bo hum?", "ask: Bo | hum", probability=0.45).doubt


@given(st.text(max_size=40), st.text(" |;>=+:,/abXtelsk", max_size=30))
def test_no_sentence_or_proposal_crashes(sentence, line):
    reading = read(sentence, f"tell: {line}")
    assert bool(reading.doubt) != bool(reading.acts)


def test_every_marked_recipe_has_one_mark_for_each_aspect():
    requests = list(read_requests())
    assert len(requests) > 6000
    assert [each for each in requests if {len(marks) for marks in each.recipes.values()} != {len(each.aspects)}] == []


def test_all_examples_parse_and_none_is_in_the_test_split():
    r = Phrases(0)
    written, held_out = list(read_examples()), list(read_examples([HELD_OUT]))
    for example in (*written, *held_out, *(vary(generate(r), r) for _ in range(2000))):
        assert parse_line(mask(example.sentence).hide(example.line)), example
    assert not {each.sentence.lower() for each in written} & {each.sentence.lower() for each in held_out}


def test_a_partial_reading_counts_for_a_fuller_one():
    lines = "tell: Bo | hums", "tell: Bo | is | a vet; Bo | hums"
    assert read("Bo, a vet, hums", *lines, probability=0.3).line == lines[1]
    assert read("Bo, a vet, hums", "tell: Bo | sings", lines[1], probability=0.3).doubt


def test_readings_that_differ_in_case_share_their_probability():
    assert not read("My cat hums", "tell: My cat | hums", "tell: my cat | hums", probability=0.3).doubt


def test_avoiding_keeps_its_verb():
    assert read("Bo avoids pork", "tell: Bo | not eat | pork").acts == parse_line("tell: Bo | avoids | pork")


def test_only_may_be_read_as_an_exclusion_with_an_exception():
    assert not read("The only meat Bo eats is duck", "tell: Bo | not eat | meat; Bo | can eat | duck").doubt
    assert read("Bo only eats duck", "tell: Bo | not eat | duck").doubt
