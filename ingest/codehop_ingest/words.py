"""The names that a piece of text may mean."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from string import punctuation

WORD = re.compile(r"(?:[^\W\d]|\$)[\w$]*")
_LOOKS_LIKE_CODE = re.compile(r"[_`<>$]|\w[(=]|\w[.:#]+\w|[a-z][A-Z]|^[.@:]\w")
# Apart, because a pattern that starts with a constant is found many times faster.
_EMBEDDED_CODE = [re.compile(start + r"([^\n}]{1,400})") for start in (r"\{[{%]", "import ", ":: ")]
_MOST_SPACES = 2
_ESCAPED = re.compile(r"\\[nrt](\w+)")
_KEBAB = re.compile(r"(?<![\w-])[a-zA-Z]\w*(?:-\w+)+")
_IN_PATH = re.compile(r"[./:][A-Za-z_]")
_CLASS_PATH = re.compile(r"[a-z_][\w.]*[.:]([A-Z]\w*)")
_SCRIPT = re.compile(r"(\.\.?|[@~]|\$\w+|src)/.*|.*\.[cm]?[jt]sx?")


def tokens(text: str, joiners: str = "") -> list[str]:
    """What lies between ASCII's punctuation and spaces. Many times faster than a pattern."""
    return text.encode(errors="replace").translate(_blanks(joiners)).decode().split()


@cache
def _blanks(joiners: str) -> bytes:
    separators = bytes(ord(each) for each in punctuation if each not in "_$" + joiners)
    return bytes.maketrans(separators, b" " * len(separators))


def all_words(text: str) -> set[str]:
    """Every word."""
    return set(WORD.findall(" ".join(set(tokens(text)))))


def template_words(text: str) -> set[str]:
    """Every word, and what it may stand for in a file whose syntax is not known.

    `user-card` is `UserCard`, `$total` is `total`, assembly's `_start` is `start`, and in a
    notebook `\\nrun` is `run`.
    """
    paths = [each for each in set(tokens(text, "-./:@~\\")) if each.strip("0123456789-./:")]
    pieces = " ".join(paths)
    words = all_words(pieces) | all_words(" ".join(_ESCAPED.findall(pieces)))
    words.update([part for each in words if "$" in each for part in each.split("$")])
    words.update([each[1:] for each in words if each.startswith("_")])
    for each in set(_KEBAB.findall(" ".join(each for each in paths if "-" in each))):
        joined = "".join(part[:1].upper() + part[1:] for part in each.split("-"))
        words |= {joined, lower_first(joined)}
    return words | path_words([each.strip("\\") for each in paths if _IN_PATH.search(each)])


def path_words(texts: Collection[str]) -> set[str]:
    """For a script's path its `file_word`, and for a dotted path such as `shop.Cart`, `.Cart`."""
    scripts = {file_word(each) for each in texts if _SCRIPT.fullmatch(each)}
    return scripts | {f".{found[1]}" for found in map(_CLASS_PATH.fullmatch, texts) if found}


def file_word(path: str) -> str:
    """What all paths to one script share: `/cart` for `./cart.js` and `src/cart/index.ts`."""
    *folders, name = path.rstrip("/").split("/")
    stem = name.partition(".")[0]
    return "/" + (folders[-1] if stem == "index" and folders else stem)


def lower_first(name: str) -> str:
    return name[:1].lower() + name[1:]


def embedded_code(prose: str) -> str:
    """What stands in a template's tags, in imports and in directives."""
    return " ".join(each for pattern in _EMBEDDED_CODE for each in pattern.findall(prose))


def code_words(prose: str) -> set[str]:
    """The words that look like code, or stand in a template's tag, import or directive."""
    pieces = [each for each in set(prose.split()) if _LOOKS_LIKE_CODE.search(each)]
    return all_words(" ".join([*pieces, embedded_code(prose)]))


def words_in_strings(strings: Iterable[str]) -> set[str]:
    """Every word of the names, paths and lists, and the code words of the sentences."""
    sentences: list[str] = []
    others: list[str] = []
    for text in strings:
        is_sentence = text.count(" ") > text.count(",") + _MOST_SPACES
        (sentences if is_sentence else others).append(text)
    return code_words("\n".join(sentences)) | all_words(" ".join(others))
