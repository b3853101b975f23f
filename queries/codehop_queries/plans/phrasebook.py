"""Tables of phrases, which are looked up at a position in a list of words.

A table is written as text. Commas divide its phrases, `a|b` is either word, `[a|b]` is an optional
one, and `_` joins the words of one choice: "send|hand_over [out] mail".
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Generic, TypeVar

Value = TypeVar("Value")

PARTICIPLES = {
    "written": "write", "overridden": "override", "held": "hold", "made": "make", "sent": "send",
    "thrown": "throw", "built": "build", "led": "lead", "wrote": "write", "shown": "show",
    "read": "read", "set": "set", "hit": "hit", "run": "run", "caught": "catch",
}  # fmt: skip


class Phrasebook(Generic[Value]):
    """`fold` gives what the forms of a word share."""

    def __init__(self, table: Mapping[Value, str], fold: Callable[[str], str] = str) -> None:
        self._fold = fold
        self._values = {
            tuple(map(fold, words)): value
            for value, listed in table.items()
            for words in spelled_out(listed)
        }
        self._longest = max(map(len, self._values))

    def at(self, words: Sequence[str], start: int) -> Iterator[tuple[Value, int]]:
        """Each phrase that begins there, with its end, the longest first."""
        ahead = tuple(map(self._fold, words[start : start + self._longest]))
        for size in range(len(ahead), 0, -1):
            if ahead[:size] in self._values:
                yield self._values[ahead[:size]], start + size

    def get(self, words: Sequence[str]) -> Value | None:
        return self._values.get(tuple(map(self._fold, words)))


def spelled_out(listed: str) -> Iterator[list[str]]:
    """The words of each phrase in a table's entry."""
    for phrase in listed.split(","):
        slots = [
            [*slot.strip("[]").split("|"), *[""] * (slot[0] == "[")] for slot in phrase.split()
        ]
        for choice in product(*slots):
            if words := " ".join(choice).replace("_", " ").split():
                yield words


def singular(word: str) -> str:
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("sses", "ches", "shes", "xes")) and word != "caches":
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) else word


def lemma(word: str) -> str:
    """What a verb's forms share. Unlike a stem, it keeps `caller` apart from `call`."""
    word = singular(PARTICIPLES.get(word, "have" if word == "has" else word))
    word = re.sub(r"(?<=..)(?:(?<!e)ed|ing)$", "", re.sub("ied$", "y", word))
    return re.sub(r"(.)\1$", r"\1", word.removesuffix("e"))
