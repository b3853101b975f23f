"""How a template's syntax is spelled in facts.

A tag, a filter or a function is a `Call` of a `Name` in the space `ENGINE`. A macro, a fragment or
a defined template is a function's scope. A name that nothing binds comes from the context.
"""

from typing import Final

from codehop_ingest.expressions import INJECTED

ENGINE: Final = INJECTED
"""The namespace of what the engine provides, which no name of a template hides."""

# Dialects. Django's and Jinja's syntax cannot be told apart in every file, so they are read as one.
JINJA: Final = "jinja"
GO: Final = "go"
THYMELEAF: Final = "thymeleaf"
EXPRESS: Final = "express"
SQL: Final = "sql"
"""A script has no tags. Like a template, it names code and is in no program."""

# Callees that stand for syntax.
INCLUDE: Final = "%include"
"""Renders the template that its first argument names, with all names in sight and its keywords."""
INCLUDE_ONLY: Final = "%include only"
EXTENDS: Final = "%extends"
"""As `INCLUDE`, and the macros that the other template has are then in sight here."""
IMPORT: Final = "%import"
"""Gives the macros of the template that its argument names."""
INVOKE: Final = "%invoke"
"""Renders what any file defines under its first argument, with the second as the context."""
RECORD: Final = "%record"
"""Gives an object whose members are its keywords."""
ROUTE_NAME: Final = "%route name"
ROUTE_PATH: Final = "%route path"

CONTEXT: Final = "."
"""The name of the whole context, unless a block binds it to something else."""

# Protocols of an `Element`.
ITEM: Final = "item"
KEY: Final = "key"
