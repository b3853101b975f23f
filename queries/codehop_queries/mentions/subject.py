"""The symbol whose mentions are sought, and the ways in which its name may be spelled."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any

from codehop_queries.db.source import word_list
from codehop_queries.model.runtime import RuntimeModel, Runtimes
from codehop_queries.model.schema import ID_SUFFIX
from codehop_queries.model.words import spellings, split_words

_ACCESSORS = ("get", "set", "is", "has", "with")
_QUERY = "(?:find|read|get|query|search|stream|count|exists|delete|remove|select|update|and|or)"
_CRITERION = (
    "And|Or|OrderBy|Is|Not|In|Like|Between|Less|Greater|After|Before|Starting|Ending|Starts|Ends"
    "|Contain|True|False|Null|Equal|Ignor|AllIgnor|Asc|Desc|Id|Async|_|$"
)


class Spelling(Enum):
    EXACT = auto()
    RECASED = auto()
    """`last_name` for `lastName`."""
    DERIVED = auto()
    """`getLastName`, `owner__last_name__gt` or `findByLastName`."""


class Subject:
    """A node of an answer, which the graph may lack if it comes from a diff."""

    def __init__(self, node: Mapping[str, Any], runtimes: Runtimes) -> None:
        self.id: str = node["id"]
        self.name: str = node["name"]
        self.file: str = node["file"]
        self.language: str | None = node.get("language")
        runtime = runtimes.get(self.language or "", RuntimeModel())
        self._relatives = {each for each, other in runtimes.items() if other is runtime}
        outer = ID_SUFFIX.sub("", self.id.partition("::")[2]).split(".")[:-1]
        self.is_field = node["kind"] == "variable" and bool(outer)
        self.is_member = self.is_field or node["kind"] == "method"
        self.is_type = node["kind"] in ("class", "interface")
        self.owner = outer[-1] if outer and self.is_member else ""
        self._words = split_words(self.name)
        self.is_plain_word = self.name.isalpha() and len(self._words) == 1
        """Whether prose may hold its name by chance."""

    def shares_names_with(self, language: str | None) -> bool:
        """Whether the resolver would have bound a use of it in that language."""
        return language in self._relatives

    @cached_property
    def stems(self) -> list[str]:
        """Each of its spellings holds one of these."""
        return list(dict.fromkeys([self.name, *self._recased]))

    @cached_property
    def needles(self) -> list[str]:
        """The word list of each file that spells it holds one of these."""
        longest = [
            max(word_list(stem.encode()).split(), key=len, default="") for stem in self.stems
        ]
        return [each if self.is_field else f" {each} " for each in longest if each]

    @cached_property
    def names(self) -> list[str]:
        """The spellings that another symbol may well have as its name."""
        return [*self.stems, *self._accessors]

    def spelling(self, word: str) -> Spelling | None:
        """How a whole word spells it, if it does."""
        if word == self.name:
            return Spelling.EXACT
        if word in self._recased:
            return Spelling.RECASED
        is_derived = self.is_field and (word in self._accessors or self._derived.fullmatch(word))
        return Spelling.DERIVED if is_derived else None

    @cached_property
    def _recased(self) -> list[str]:
        """A column, a key or a tag follows its own convention."""
        words = self._words
        if not words or not self.name.replace("_", "").isalnum():
            return []
        kebab = ["-".join(words)] if len(words) > 1 else []
        if not self.is_field:
            return kebab if self.name[0].isupper() and not self.name.isupper() else []
        joined = re.sub(r"(?<=[a-z])_(?=\d)", "", "_".join(words))
        return [*spellings(words), joined, joined.upper(), *kebab]

    @cached_property
    def _accessors(self) -> list[str]:
        if not (self.is_field and self._recased):
            return []
        snake, pascal = "_".join(self._words), "".join(map(str.title, self._words))
        keys = [f"{snake}_id", f"{pascal[0].lower()}{pascal[1:]}Id", f"{pascal}Id", f"{pascal}ID"]
        verbs = [*_ACCESSORS, "Get", "Set"]
        return [*(verb + pascal for verb in verbs), *keys]

    @cached_property
    def _derived(self) -> re.Pattern[str]:
        own, pascal = re.escape(self.name), re.escape("".join(map(str.title, self._words)))
        owner = re.escape("_".join(split_words(self.owner)))
        patterns = (
            rf"(?:\w+__)?{own}(?:_id)?(?:__\w+)?",
            rf"get_{own}_display|get_(?:next|previous)_by_{own}|(?:clean|validate|id)_{own}",
            rf"{owner}_{own}",
            rf"{_QUERY}(?:\w*(?:By|And|Or|_))?{pascal}(?:{_CRITERION})\w*",
        )
        return re.compile("|".join(patterns))
