"""Vary an example as typists do, and swap its names so that the model learns to copy them."""

import re

from lemminflect import getAllLemmas

from training.examples import Example
from training.phrases import Phrases, inflect

_NOTATION = re.compile(r"\b(AND|OR|[XYZW]|Q\d+)\b")
_CONTRACTION = re.compile(r"(?i)(?<=n)'(?=t\b)|(?<=\bI)'(?=m|ve)|(?:(?<=\bwho)|(?<=\b[wt]hat)|(?<=\bwhere))'(?=s)")
_SLIPS = {"the": "teh", "what": "wat", "and": "adn", "with": "wiht", "does": "dose", "you": "u", "please": "pls"}


def vary(example: Example, r: Phrases) -> Example:
    sentence, line = example.sentence, example.line
    if example.shape != "generated":
        sentence, line = _swap_words(sentence, line, r)
    if r.chance(0.06) and line.startswith(("tell", "ask")) and sentence[1:2].islower():
        sentence = f"{r.pick('openers' if line.startswith('tell') else 'question_openers')} {sentence}"
    if r.chance(0.16):
        sentence, line = _lower(sentence), _lower(line)
        if r.chance(0.6):
            sentence = _CONTRACTION.sub("", sentence)
    if r.chance(0.25) and (sentence.endswith(".") or _opens_as_question(sentence)):
        sentence = sentence.rstrip(".?")
    if r.chance(0.05):
        sentence = sentence if ", " in line else sentence.replace(", ", " ")
    if r.chance(0.03):
        sentence = " ".join(_SLIPS.get(word, word) for word in sentence.split())
    return Example(sentence, line, example.shape)


def _opens_as_question(sentence: str) -> bool:
    return sentence.lower().startswith(("is ", "are ", "do ", "does ", "did ", "can ", "wh", "how "))


def _lower(text: str) -> str:
    return "".join(part if _NOTATION.fullmatch(part) else part.lower() for part in _NOTATION.split(text))


def _swap_words(sentence: str, line: str, r: Phrases) -> tuple[str, str]:
    shared = set(re.findall(r"[A-Za-z]{3,}", sentence)) & set(re.findall(r"[A-Za-z]{3,}", line.partition(":")[2]))
    for word in sorted(shared):
        if replacement := _replacement(word, sentence, line, r):
            sentence, line = (re.sub(rf"\b{word}\b(?!:)", replacement, text) for text in (sentence, line))
    return sentence, line


def _replacement(word: str, sentence: str, line: str, r: Phrases) -> str:
    lemmas = getAllLemmas(word.lower())
    stands_alone = re.search(rf"(: |; |\| ){word}( \||'s|;|,|$)", line)
    if word.istitle() and stands_alone and not lemmas and not line.startswith(("want", "more")):
        return r.name() if r.chance(0.6) and word not in ("The", "Our", "She", "They", "His", "Her", "Their") else ""
    follows_article = re.search(rf"\b(the|The|a|all|every|Every|All) {word}\b", sentence)
    if word.islower() and set(lemmas) == {"NOUN"} and follows_article and line.startswith(("tell", "ask")):
        swappable = word not in ("people", "person", "things", "thing", "name", "age") and r.chance(0.2)
        return (r.noun() if word in lemmas["NOUN"] else inflect(r.noun(), "NNS")) if swappable else ""
    return ""
