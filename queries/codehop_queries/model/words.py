"""Splits identifiers and prose into words, the same way for what is indexed and what is asked."""

import re
import unicodedata

# Scripts other than Latin have runs of their own, which Lucene's tokenizer divides further.
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_LETTER_CLASSES = {"Lu": "A", "Lt": "A", "Ll": "a", "Lo": "a", "Lm": "a", "Nd": "0"}


def split_words(text: str) -> list[str]:
    """The words in lower case: `getHTTPUrl_x` gives get, http, url and x."""
    if text.isascii():
        return " ".join(_WORD.findall(text)).lower().split()
    text = unicodedata.normalize("NFKC", text)
    shape = "".join(map(_ascii_like, text))
    return [text[word.start() : word.end()].lower() for word in _WORD.finditer(shape)]


def spellings(words: list[str]) -> list[str]:
    """The words as a name: in snake case, and in camel case with and without a capital."""
    camel = "".join(word.title() for word in words)
    return list(dict.fromkeys(["_".join(words), camel, camel[:1].lower() + camel[1:]]))


def _ascii_like(char: str) -> str:
    """An ASCII character that splits as this one should."""
    if char.isascii():
        return char
    category = unicodedata.category(char)
    return "a" if category.startswith("M") else _LETTER_CLASSES.get(category, " ")
