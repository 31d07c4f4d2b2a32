"""Hide what must be copied exactly, or that the tokenizer cannot spell, and put it back afterwards."""

import re
import unicodedata
from dataclasses import dataclass, field

from anyascii import anyascii

from assistant.language.spelling import mend_keyword

_PUNCTUATION = str.maketrans({"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2026": "..."})
_DASH = re.compile("\\s*[\u2013\u2014]\\s*")
_BRACKETED = re.compile(r"(?<!\S)\[([\w ,'-]+)\]")
_QUOTED_OR_WORD = re.compile(r'"([^"]+)"|[^\s"]+')
_WORD_PARTS = re.compile(r"(\(*)(.*?)((?:'s)?[.,!?:;)]*)", re.DOTALL)
_PLAIN = re.compile("(?!Q\\d)[A-Za-z0-9$\u00a3\u20ac%\u00b0&'.,:!?()-]*|[/=+>]|\\w+(?:/\\w+)+", re.ASCII)
_PLACEHOLDER = re.compile(r"\bQ\d+\b")
_KEPT_SYMBOLS = "\u00b0"


@dataclass
class Masked:
    text: str = ""
    originals: dict[str, str] = field(default_factory=dict)

    def restore(self, output: str) -> str:
        return _substitute(output, self.originals)

    def hide(self, output: str) -> str:
        """Mask a known-good output as the sentence was masked; training needs this."""
        return _substitute(output, {original: stand_in for stand_in, original in self.originals.items()})

    def _placeholder(self, original: str) -> str:
        stand_in = f"Q{sum(bool(_PLACEHOLDER.fullmatch(known)) for known in self.originals) + 1}"
        self.originals[stand_in] = original
        return stand_in

    def _mask_word(self, word: str) -> str:
        if _PLAIN.fullmatch(word):
            return word.lower() if word in ("AND", "OR") else mend_keyword(word)
        spelled = anyascii(word)
        clashes = self.originals.get(spelled, word) != word
        if spelled.replace("-", "").replace("'", "").isalpha() and not clashes:
            self.originals[spelled] = word
            return spelled
        return self._placeholder(word)

    def _mask_match(self, match: re.Match[str]) -> str:
        if match[1]:
            return f'"{self._placeholder(match[1].strip())}"'
        parts = _WORD_PARTS.fullmatch(match[0])
        assert parts is not None
        return parts[1] + self._mask_word(parts[2]) + parts[3]


def mask(sentence: str) -> Masked:
    masked = Masked()
    masked.text = _QUOTED_OR_WORD.sub(masked._mask_match, _BRACKETED.sub(r"(\1)", tidy(sentence)))
    return masked


def tidy(text: str) -> str:
    """Straight quotes, single spaces, and no emoji or control characters."""
    text = _DASH.sub(" - ", unicodedata.normalize("NFC", text).translate(_PUNCTUATION))
    text = text.replace(" w/o ", " without ").replace(" w/ ", " with ")
    return " ".join("".join(" " if _is_decoration(letter) else letter for letter in text).split())


def _is_decoration(letter: str) -> bool:
    is_emoji_part = letter in "\ufe0f\u200d" or "\U0001f3fb" <= letter <= "\U0001f3ff"
    return is_emoji_part or (unicodedata.category(letter) in ("So", "Cc", "Cs") and letter not in _KEPT_SYMBOLS)


def _substitute(text: str, table: dict[str, str]) -> str:
    if not table:
        return text
    pattern = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda match: table[match[0]], text)
