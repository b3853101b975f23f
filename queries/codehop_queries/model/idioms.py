"""How code that uses a framework says what it does, where `ask` reads the lines behind an edge.

Only the shape is here. Each language fills it in `codehop_ingest/ecosystems/*/idioms.py`, and the
façade passes all the rows, combined, to the question.
"""

from collections.abc import Iterable
from typing import NamedTuple

_NOTHING = "(?!)"


class Idioms(NamedTuple):
    """Each field is a regular expression. Plain verbs, such as `delete`, need no row."""

    creators: str = ""
    """The whole names, in any case, of the methods that create a model's rows."""
    updaters: str = ""
    deleters: str = ""
    write_prefixes: str = ""
    """What may stand before the verb in the name of a method that writes, in any case."""
    lookups: str = ""
    """The start, in any case, of a call of a method that fetches a stored row."""
    copiers: str = ""
    """The calls that set whichever fields their argument has."""

    creating_views: str = ""
    """The whole names of the view classes that create their model with no code of the user's."""
    updating_views: str = ""
    deleting_views: str = ""
    reading_views: str = ""

    form_saves: str = ""
    """Code that saves a form, and so its model."""
    bound_forms: str = ""
    """Code that gives a form a stored row to change."""
    makers: str = ""
    """Code that makes a new row, without naming its model."""
    builders: str = ""
    """What follows a model's name where one is built."""
    repository_makers: str = ""
    """What follows, in any case, a name that starts with a model's where a new row is made."""
    creation_tests: str = ""
    """Code by which a receiver of saves acts only for new rows."""
    to_many: str = ""
    """Part of the declaration of a field that holds several rows, or mirrors a foreign key."""

    redirects: str = ""
    """A name, in any case, that says where a request is sent on to."""
    exports: str = ""
    """The start of a statement that only exports a name."""
    injectors: str = ""
    """The start of the name of a function, not a constructor, that is given dependencies."""
    message_handlers: str = ""
    """Part of the dotted name of a method that handles a command or an event."""

    decorator_suffixes: str = ""
    """What a decorator's name may end with, though its uses leave that out."""
    login_functions: str = ""
    """The whole names of the guards that check the credentials of someone who is signing in."""
    login_strategies: str = ""
    """The stem of a word in the name of such a guard."""


def combined(rows: Iterable[Idioms]) -> Idioms:
    """Each field matches what any row's does, and nothing if no row fills it."""
    columns = zip(Idioms(), *rows, strict=True)
    return Idioms._make(
        "|".join(f"(?:{each})" for each in dict.fromkeys(column) if each) or _NOTHING
        for column in columns
    )
