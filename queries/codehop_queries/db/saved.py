"""Queries for people to run and adapt in Neo4j Browser."""

from codehop_queries.db import statements

FIRST = "most_called_drawn"

_TOPIC = "saved/"


def saved_queries() -> dict[str, str]:
    """Each query's text by name. Browser takes the opening comment as its title."""
    return {
        name.removeprefix(_TOPIC): statements.source(name)
        for name in statements.names()
        if name.startswith(_TOPIC)
    }
