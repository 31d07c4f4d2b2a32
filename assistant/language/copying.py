"""Put back, in a proposed line, what the model failed to copy from the sentence."""

import re

from jellyfish import damerau_levenshtein_distance

from assistant.language.spelling import is_english

_WORD = re.compile(r"[A-Za-z]{3,}")


def as_said(line: str, sentence: str) -> str:
    # In a request "nut-free" is "not nut", and the model is apt to write that in statements too.
    for word in re.findall(r"(\w+)-free", sentence) if " not " not in sentence and "n't" not in sentence else ():
        line = re.sub(rf"(?<=is|re) not \| {word}(?=$|;)", f" | {word}-free", line)
    # It also writes "not eat" for "avoids", after which nobody could ask who avoids what.
    if (verb := re.search(r"\bavoids?\b", sentence)) and not re.search(r"\b(?:not|eats?|never|cannot)\b|n't", sentence):
        line = re.sub(r"\| (?:can )?not eats? \|", f"| {verb[0]} |", line, count=1)
    if re.match(r"(?:does|is|can|has) anything\b", sentence, re.IGNORECASE):
        line = line.replace("ask: all things |", "ask: what |")
    said, written = _WORD.findall(sentence), {word.lower() for word in _WORD.findall(line)}
    lost = [word for word in dict.fromkeys(said) if word.lower() not in written]

    def restore(found: re.Match[str]) -> str:
        if found[0].lower() in sentence.lower():
            return found[0]
        near = [word for word in lost if damerau_levenshtein_distance(word, found[0]) <= 1 + len(word) // 7]
        return (
            near[0]
            if len(near) == 1 and not (is_english(near[0].lower()) or is_english(found[0].lower()))
            else found[0]
        )

    return _WORD.sub(restore, line).replace('"', "")
