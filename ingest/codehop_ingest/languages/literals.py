"""Patterns for the kinds of string and comment that several languages share. See `Lexicon`."""

DOUBLE_QUOTED = r'"((?:[^"\\\n]|\\.)*+)"?'
CHARACTER = r"'((?:[^'\\\n]|\\[^\n][\w{}]{0,9}))'"
TRIPLE_QUOTED = r'"""((?:[^"\\]|\\.|"(?!""))*+)(?:""")?'
SLASH_COMMENTS = (r"//([^\n]*+)", r"/\*((?:[^*]|\*(?!/))*+)(?:\*/)?")
