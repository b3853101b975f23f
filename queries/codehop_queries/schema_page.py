"""Writes docs/graph.md from the declaration: `python -m codehop_queries.schema_page`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from codehop_queries.model import schema


def render() -> str:
    labels = schema.LABELS.values()
    relationships = schema.RELATIONSHIPS.values()
    label_rows = [(_code([each.name]), _code(each.labels[1:]), each.doc) for each in labels]
    index_rows = [
        (_code([index.label]), _code(index.properties), "yes" if index.unique else "")
        for index in schema.INDEXES
        if not index.label.startswith("_")
    ]
    return f"""\
# The graph

This is graph format {schema.FORMAT_VERSION}. The page is generated from
`codehop_queries/model/schema.py`: run `python -m codehop_queries.schema_page > docs/graph.md`
after changing that.

```cypher
MATCH (caller)-[call:CALLS]->(:Code {{project: 'shop', id: 'shop/cart.py::Cart.total'}})
RETURN caller.id, call.lines
```

Give at least one node of a pattern a label or a `project`, as here. While a project is being
[published](architecture.md#publishing), a pattern with neither also matches its hidden copy.
Labels and properties that begin with `_` or `~` are internal.
Whatever else you add to the graph
[survives updates, moves and renames](browser.md#what-survives).

## Nodes

{_table(("label", "also", "what it is"), label_rows)}

A file's id is its path. A symbol's reads `path::Qualified.name`; an overload adds its parameter
types, and a second definition of one name adds `#2`. Test code also has the label
`{schema.TEST_LABEL}`. Every node has:

{_properties(schema.COMMON)}

Some also have:

{_owned_properties(labels)}

## Relationships

{_table(("type", "from and to"), [(_code([each.name]), each.doc) for each in relationships])}

{_owned_properties(relationships)}

## Projects

Each project has one `Project` node. `DEPENDS_ON` joins it to others, and nothing to its code.

{_properties(schema.PROJECT)}

## Indexes

A pattern uses an index when it names the index's label and all its properties.

{_table(("label", "properties", "unique"), index_rows)}
"""


def _properties(properties: Iterable[schema.Property]) -> str:
    rows = [(_code([each.name]), each.type, each.doc) for each in properties]
    return _table(("property", "type", "meaning"), rows)


def _owned_properties(owners: Iterable[schema.Element]) -> str:
    holders = defaultdict(list)
    for owner in owners:
        for declared in owner.properties:
            holders[declared].append(owner.name)
    symbols = ", ".join(each.name for each in schema.LABELS.values() if "Symbol" in each.labels)
    rows = [
        (_code([each.name]), each.type, ", ".join(names).replace(symbols, "Symbol"), each.doc)
        for each, names in holders.items()
    ]
    return _table(("property", "type", "on", "meaning"), rows)


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


if __name__ == "__main__":
    print(render(), end="")
