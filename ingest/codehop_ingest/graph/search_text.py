"""What search knows of a node: its words for the full-text index, and a passage to embed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from typing import Any

from codehop_ingest.graph.parts import Part
from codehop_queries.model.rows import Node
from codehop_queries.model.schema import LABELS, PASSAGE, TEMPLATE
from codehop_queries.model.words import split_words

_SEARCHED = frozenset(label.name for label in LABELS.values() if PASSAGE in label.properties)
# Embedding takes time by the word, and the start of a doc says the most.
_SUMMARY_CHARACTERS = 240
_HEAD_CHARACTERS = 160
_USED_WORDS = 40
_USED_WORDS_IN_PASSAGE = 12
_NOISE = frozenset(
    split_words(
        "self cls this args kwargs def class func function const let var public private protected "
        "static final void async export init"
    )
)
_PARAGRAPH_END = re.compile(r"\n\s*(?:\n|@|:param|:return)")


def add_search_text(part: Part, name_of: Callable[[str], str]) -> None:
    """Give each node that can be searched `~name_words`, `~other_words` and `~passage`."""
    used = _used_names(part, name_of)
    for node in part.nodes.values():
        if node.label in _SEARCHED:
            node.properties.update(_texts(node, used.get(node.id, ())))


def _used_names(part: Part, name_of: Callable[[str], str]) -> dict[str, list[str]]:
    """What each node calls, or as a class holds. Without a doc, that is all it says of itself."""
    used = defaultdict(list)
    for kind, source, target in part.edges if part.nodes else ():
        if kind in ("CALLS", "HANDLES", "CONTAINS"):
            node = part.nodes[source]
            is_page = node.properties.get("language") == TEMPLATE  # It would match all it shows.
            if not is_page and (kind != "CONTAINS" or node.label in ("Class", "Interface")):
                used[source].append(name_of(target))
    for node in part.nodes.values():
        if external := node.properties.get("external_calls"):
            used[node.id] += [name for name in external if "." in name]  # built-ins say little
    return used


def _texts(node: Node, used: Iterable[str]) -> dict[str, str]:
    properties = node.properties
    name = _words(properties["name"])
    owner = _words(node.id.partition("::")[2].partition("(")[0].rpartition(".")[0])
    place = _words(properties["file"].rpartition(".")[0])
    head = _without(name, _words(properties.get("signature", "")))
    uses = _without(name, chain.from_iterable(map(_words, sorted(set(used)))))
    about = _summary(properties) or " ".join([*head, *uses[:_USED_WORDS_IN_PASSAGE]])
    subject = " ".join(_without(name, (*place[-2:], *owner)))
    return {
        "~name_words": " ".join(dict.fromkeys([*name, "".join(name)])),
        "~other_words": " ".join([*owner, *place, *head, *uses[:_USED_WORDS]]),
        "~passage": f"{' '.join(name)} ({subject}): {about}",
    }


def _summary(properties: dict[str, Any]) -> str:
    opening = properties.get("doc", "").strip()[: 2 * _SUMMARY_CHARACTERS]
    return " ".join(_PARAGRAPH_END.split(opening)[0].split())[:_SUMMARY_CHARACTERS]


def _without(name: tuple[str, ...], words: Iterable[str]) -> list[str]:
    """The distinct words that add to the name."""
    return [word for word in dict.fromkeys(words) if word not in name and word not in _NOISE]


@lru_cache(maxsize=2**16)
def _words(text: str) -> tuple[str, ...]:
    return tuple(split_words(text[:_HEAD_CHARACTERS]))
