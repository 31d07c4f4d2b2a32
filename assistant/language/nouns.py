"""A noun phrase by itself, as a constant: its key and its sort. Who it refers to is for the dialogue to say."""

from assistant.language.amounts import parse_amount
from assistant.language.spelling import is_english, mend
from assistant.language.words import fold, is_adjective, is_plural, lemmas, noun_key, word_class
from assistant.logic.syntax import Const, Sort


def split_article(phrase: str) -> tuple[str, str]:
    first, _, rest = phrase.partition(" ")
    is_article = rest and first.lower() in word_class("indefinite") | word_class("definite")
    return (first.lower(), rest) if is_article else ("", phrase)


def looks_named(phrase: str) -> bool:
    words = phrase.split()
    return words[0][0].isupper() and (words[-1][0].isupper() or words[-1][0].isdigit())


def name(phrase: str) -> Const:
    return Const(fold(phrase), phrase, Sort.NAME)


def common(noun: str, article: str = "") -> Const:
    """A kind, or with "the" a thing."""
    first, *rest = noun.split()
    if first.istitle() and lemmas(first.lower()) and not (rest and looks_named(noun)) and not article:
        noun = noun[0].lower() + noun[1:]
    if article in word_class("definite"):
        return Const(noun_key(noun), f"the {noun}", Sort.THING)
    return Const(noun_key(noun), f"{article} {noun}" if article in ("a", "an") else noun, Sort.KIND)


def amount(phrase: str) -> Const | None:
    parsed = parse_amount(phrase)
    return Const(parsed.key, phrase, Sort.AMOUNT) if parsed else None


def description(phrase: str) -> Const:
    """What follows "is": a quality, an amount or a kind."""
    if quantity := amount(phrase):
        return quantity
    article, noun = split_article(phrase)
    noun = " ".join(map(mend, noun.split()))
    last = fold(noun).split()[-1]
    if not article and not is_plural(noun) and (is_adjective(last) or "NOUN" not in lemmas(last)):
        is_invented = not is_english(last) and " " not in fold(noun)
        return Const(
            noun_key(noun),
            noun if looks_named(noun) and not lemmas(last) else noun.lower(),
            Sort.KIND if is_invented else Sort.QUALITY,
        )
    return common(noun, article)


def modifier_and_head(kind: Const) -> tuple[Const, Const] | None:
    """ "spicy" and "dish" for "a spicy dish": where being the whole is being both parts."""
    first, _, rest = split_article(kind.text or kind.key)[1].partition(" ")
    word = fold(first)
    if not rest or kind.sort in (Sort.NAME, Sort.AMOUNT, Sort.QUALITY) or not is_adjective(word.split()[-1]):
        return None
    if word in word_class("privative") or word.endswith("free") or rest.split()[0] in word_class("prepositions"):
        return None
    return Const(noun_key(first), first, Sort.QUALITY), Const(noun_key(rest), rest, Sort.KIND)


def split_phrases(field: str) -> list[str]:
    """Cut before each preposition, but not inside a name such as "the Bank of England"."""
    words, pieces, start = field.split(), [], 0
    for at in range(1, len(words) - 1):
        opening = " ".join(words[start : at + 1]).lower()
        in_preposition = any(each == opening or each.startswith(f"{opening} ") for each in word_class("prepositions"))
        in_name = words[at] == "of" and words[at - 1].istitle() and at > 1 and words[at + 1].istitle()
        if words[at] in word_class("cutting") and not (
            in_preposition or in_name or words[at - 1] in word_class("prepositions")
        ):
            if parse_amount(" ".join(words[max(start, at - 1) :])) is None:
                pieces.append(" ".join(words[start:at]))
                start = at
    return [*pieces, " ".join(words[start:])]


def split_preposition(field: str) -> tuple[str, str]:
    words = field.split()
    for length in (3, 2, 1):
        if len(words) > length and (opening := " ".join(words[:length]).lower()) in word_class("prepositions"):
            return opening, " ".join(words[length:])
    return "", field


def time_role(phrase: str) -> str:
    """ "time" for a time of day, "when" for any other time, and nothing for the rest."""
    words = fold(phrase).split()
    last = words[-1]
    if last in word_class("clock_words") or (last[0].isdigit() and (last.endswith(("am", "pm")) or ":" in last)):
        return "time"
    is_year = len(words) == 1 and len(last) == 4 and last.isdigit() and last[0] in "12"
    is_ordinal = last[0].isdigit() and last.endswith(("st", "nd", "rd", "th"))
    times = word_class("times")
    is_dated = any(word[0].isdigit() for word in words) and any(word in times and len(word) > 2 for word in words)
    return "when" if is_year or is_ordinal or is_dated or noun_key(last) in times else ""
