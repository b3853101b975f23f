"""Rewrites set turns of phrase into the words that the grammar reads."""

import re

_METHOD = "(?-i:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)"
_PARTS = {
    # The start and the end of a clause.
    "^": r"(?:^|(?<=[?;.,] )|(?<=\band )|(?<=\bthen ))",
    "$": r"(?=[?;,]|\.?$|\. | then\b| and (?:wh|then|show|list|find|their))",
    # One word, where nothing but a name can stand.
    "<word>": r"(?:the )?`?(?!(?:it|they|them|th[eo]se|this|that|there|any\w*|some\w*|we|i)\b)"
    r"([\w$][\w$./:]*[\w$]|\w)(?:\(\))?`?",
    # One word that is spelled as code.
    "<name>": r"(?:(?:an?|the) )?`?((?<=`)[^`]+|(?-i:(?=[\w.]*(?:[_A-Z]|\.\w))\w(?:[\w.]*\w)?))`?",
    "<words>": r"([^?;,]+?)",
    "<change>": r"(?:chang|edit|modif[yi]|touch|remov|delet|renam|refactor|mov|rewrit|dropp?)"
    r"(?:e|es|ed|ing)?\b",
    "<method>": _METHOD,
}
_IDIOMS = {
    # What a change reaches.
    r"^(?:if|when) (?:i|we|you) <change> <words>,? (wh(?:at|ich) [^?;,]+?)$": r"\2 if I change \1",
    r"\b(?:if|when|after|before) (?:i|we|you) (?:were to )?<change>": "if I change",
    r"\b(?:after|before|when|by|from) (?:(?=\w+ing)<change>|(?:a change|changes|a bug) (?:to|in))"
    r"\b": "if I change",
    r"\b(?:if|when) <name> (?:(?:is|was|were|gets) )?<change>$": r"if I change `\1`",
    r"\b(?:the )?(?:blast radius|impact) (?:of|for) (?:<change> )?": "everything if I change ",
    r"\b(?:(?:would|will|could|might|may|can|is|are|gets?) )?(?:be )?"
    r"(?:breaks?|fails?|happens?|affected|impacted|hit) (?=if I change)": "",
    r"^(?:is it safe to|can i safely) <change> ": "everything if I change ",
    r"^(?:i'm|i am|we're|we are|(?:i|we) (?:want|need|plan) to) (?:about to )?<change> ": "",
    # Whether, and how, one symbol leads to another.
    r"^(?:how )?(?:does|can|could) <word> (?:ever )?(?:reach|get to|lead to|end up calling) "
    r"<word>$": r"`\1` that transitively calls `\2`",
    r"^(?:is|can) <word> (?:be reached|reachable) from <word>$": r"`\2` that "
    r"transitively calls `\1`",
    r"\b(?:call )?(?:path|chain)s? (?:from|between) <word> (?:to|and) <word>$": r"`\1` that "
    r"transitively calls `\2`",
    r"^(?:does|where does) <word> (?=(?:call|use|import|extend|implement|override)\b [^?])": r"`\1`"
    " that ",
    r"^is <word> (?:still |ever )?(used|called|imported|referenced|overridden)(?: anywhere)?$": (
        r"where is `\1` \2"
    ),
    r"\b(?:(?:have|has|with) no|without) callers\b": "never called",
    r"\b(?:(?:have|has|with) no|without) (?:subclasses|implementations)\b": "never extended",
    r"\b(?:have|has|with) no <words> (us|call|cover|import)ing (?:them|it)\b": r"not \2ed by \1",
    r"\b(?:does|do) (?:nobody|nothing|no one) (call|us|test|cover|import)e?$": r"are never \1ed",
    r"\b(?:nobody|nothing|no one) (call|us|test|cover|import)e?s$": r"are never \1ed",
    # Sets within sets.
    r"^which of (?!th[eo]se\b|them\b)<words> (are|is) (?:an? )?(\w+(?: handlers?)?)$": r"\1; which "
    r"of them \2 \3",
    r"\b(call|use|import|extend|implement)(s? \S+) (?:but|and) not ": r"\1\2 and do not \1 ",
    # A symbol itself.
    r"\b(?:definition|declaration|source|source code|signature) of <name>$": r"`\1`",
    r"^where(?: is|'s) <name>(?: defined| declared| implemented)?$": r"`\1`",
    r"^where(?: is|'s| are) ([a-z ]+) implemented$": r"\1",
    r"\b(?:(?:class|type|inheritance) )?hierarchy (?:of|for) <word>$": r"subclasses of `\1`, and "
    r"parents of `\1`",
    r"^(?:who (?:last )?(?:wrote|changed|edited|modified|touched)|when was) <name>"
    r"(?: (?:last )?(?:changed|edited|modified|touched))?$": r"commits that touch `\1`",
    # Verbs that mean an edge only before a name.
    r"\b(?:throw|raise)s? <name>": r"call `\1`",
    r"\b(?<=\w )(?:reads?|gets?) (?:from )?<name>$": r"uses `\1`",
    r"\b(?<=\w )(?:writes?|sets?|assigns?|mutates?) (?:to )?<name>$": r"assigns to `\1`",
    r"^where(?: is|'s) <name> read$": r"what uses `\1`",
    r"^where(?: is|'s) <name> (?:set|written|assigned)$": r"what assigns to `\1`",
    # Routes and places.
    r"^(?:what|who) (?:handles|serves) ((?:<method> )?/\S*?)$": r"endpoints about `\1`",
    r"\b(<method>) (?:endpoint|route|handler|view)s\b": r"endpoints about `\1`",
    r"\b(?<=in )(?:the )?(?:package|folder|directory) (?!that\b|of\b)<word>": r"`\1/`",
    r"\bthe <word> (?:folder|directory)\b": r"`\1/`",
    r"\b(?:libraries|packages|dependencies) (?:does|do) (?:we|(?:the|this|our) "
    r"(?:project|repo|repository|codebase)) (?:use|import|depend on)$": "packages",
}


def _compiled(pattern: str) -> re.Pattern[str]:
    parts = re.sub(r"^\^|\$(?=$)|<[a-z]+>", lambda part: _PARTS[part[0]], pattern)
    return re.compile(parts, re.IGNORECASE)


_REWRITES = [(_compiled(pattern), plain) for pattern, plain in _IDIOMS.items()]


def in_plain_words(text: str) -> str:
    """The text with each idiom replaced."""
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text
