"""Regular expressions for common string and comment syntax. See `Lexicon` and `WordSyntax`."""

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
