"""The names that a piece of text may mean."""

import re
from collections.abc import Iterable

WORD = re.compile(r"(?:[^\W\d]|\$)[\w$]*")
_SPELLED_AS_CODE = re.compile(r"[_`<>$]|\w[(=]|\w[.:#]+\w|[a-z][A-Z]|^[.@:]\w")
# Apart, because a pattern that starts with a constant is found many times faster.
_EMBEDDED_CODE = [re.compile(start + r"([^\n}]{1,400})") for start in (r"\{[{%]", "import ", ":: ")]
_MOST_SPACES = 2


def all_words(text: str) -> set[str]:
    """Every word."""
    return set(WORD.findall(" ".join(set(text.split()))))


def code_words(prose: str) -> set[str]:
    """The words that are spelled as code, or stand in a template's tag, import or directive."""
    pieces = [each for each in set(prose.split()) if _SPELLED_AS_CODE.search(each)]
    pieces += [each for pattern in _EMBEDDED_CODE for each in pattern.findall(prose)]
    return all_words(" ".join(pieces))


def words_in_strings(strings: Iterable[str]) -> set[str]:
    """Every word of the names, paths and lists, and the code words of the sentences."""
    sentences: list[str] = []
    others: list[str] = []
    for text in strings:
        is_sentence = text.count(" ") > text.count(",") + _MOST_SPACES
        (sentences if is_sentence else others).append(text)
    return code_words("\n".join(sentences)) | all_words(" ".join(others))
