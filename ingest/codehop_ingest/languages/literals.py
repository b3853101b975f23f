"""Regular expressions for common string and comment syntax. See `Lexicon` and `WordSyntax`."""

import re

DOUBLE_QUOTED = r'"((?:[^"\\\n]|\\.)*+)"?'
CHARACTER = r"'((?:[^'\\\n]|\\[^\n][\w{}]{0,9}))'"
TRIPLE_QUOTED = r'"""((?:[^"\\]|\\.|"(?!""))*+)(?:""")?'
SLASH_COMMENTS = (r"//([^\n]*+)", r"/\*((?:[^*]|\*(?!/))*+)(?:\*/)?")

# The same with no group, for `WordSyntax`. An unclosed string does not match.
PLAIN_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
PLAIN_STRINGS = "|".join((_STRING, _STRING.replace('"', "'")))
PLAIN_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
PLAIN_TRIPLE = r'"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'
PLAIN_QUOTED = f"{_STRING}|{PLAIN_CHARACTER}"

_QUERY = re.compile(r"""[@$"`\s]*+(?:select|insert|update|delete|with)\s""", re.IGNORECASE)
_LONGEST_QUERY = 4000


def kept_text(text: str, longest: int) -> str:
    """A string's text, or nothing if it is too long to be a name or a path, and is no SQL."""
    is_kept = len(text) <= longest or (len(text) <= _LONGEST_QUERY and _QUERY.match(text))
    return text if is_kept else ""
