"""Lowers the views of Node's engines: EJS, Pug, Handlebars and their like.

Only what they include is read. The rest is JavaScript, or names whose types no view declares.
"""

import re

from codehop_ingest.languages.template import vocabulary as v
from codehop_ingest.languages.template.lowering import Lowering, positional, string

_NAME = r"([\w./-]{1,200})"
_IN_TAGS = re.compile(
    rf"""\b(?:include|partial|layout) ?\( ?["']{_NAME}["']|<%-? ?include {_NAME}"""
    rf"""|\{{\{{(?:#?>|!<) ?["']?{_NAME}|\{{%-? ?(?:extends|include|import|from) ["']{_NAME}"""
)
_BY_INDENTS = re.compile(rf"^[ \t]*+(?:extends|include)(?::\w++)? {_NAME}", re.MULTILINE)


def lower(file: Lowering) -> None:
    path = file.out.facts.path
    for found in (_BY_INDENTS if path.endswith((".pug", ".jade")) else _IN_TAGS).finditer(
        file.text
    ):
        name = next(filter(None, found.groups()))
        file.out.evaluate(file.call(v.INCLUDE, positional(string(name)), found.start()))
