"""Parts of a request that are worded as statements."""

from assistant.dialogue.context import Context
from assistant.knowledge import lexicon
from assistant.language.converter import Reading
from assistant.language.frames import Act, Frame, Intent
from assistant.language.matching import forms_of
from assistant.language.verbs import read_verb
from assistant.language.words import fold, says_any, word_class
from assistant.logic.syntax import HAVE
from assistant.recipes.cards import is_ingredient


def is_about_food(message: str) -> bool:
    words = {form for word in fold(message).split() for form in forms_of(word)}
    return bool(lexicon.mentions(message) or words & (word_class("feeding") - {HAVE} | word_class("meals")))


def as_follow_up(reading: Reading, context: Context) -> Reading:
    """ "It should have chocolate", just after a list of recipes, narrows the list and says nothing of the first."""
    frames = [frame for act in reading.acts if act.intent is Intent.TELL for frame in act.frames()]
    is_after_list = context.request and context.answer_is_latest and context.answered and not context.answered.question
    if not (is_after_list and frames):
        return reading
    if not all(
        fold(f.subject) == "it" and f.rest and forms_of(f.verb.split()[0]) & word_class("demanding") for f in frames
    ):
        return reading
    aspects = (f"{'not ' * (not read_verb(f.verb).positive)}{each}" for f in frames for each in f.rest[0].split(", "))
    return Reading(reading.sentence, (Act(Intent.MORE, phrases=tuple(aspects)),))


def foods_at_hand(act: Act) -> list[str]:
    """Aspects from what the user has to cook with, or has had enough of: "I've got leeks. What can I make?"."""
    foods = []
    for frame in (each for each in act.nodes if isinstance(each, Frame)):
        verb, text = read_verb(frame.verb), " ".join([frame.subject, *frame.rest])
        is_ours = says_any(text, "first_person") and verb.key in word_class("obtaining")
        named = [each.food.name for each in lexicon.mentions(text) if is_ingredient(each.food.name)]
        if verb.positive and says_any(f"{frame.verb} {' '.join(frame.rest)}", "weary"):
            foods += [f"not {each}" for each in named]
        elif verb.positive and (is_ours or says_any(text, "larders")) and not says_any(text, "alarms", "checks"):
            foods += named
    return foods
