"""The roots that a user adds by pattern."""

import re
from fnmatch import translate

from codehop_queries.reports.dead_code.product import Product


def matching(product: Product, pattern: str) -> list[str]:
    """The symbols whose id, file, dotted name, name in the file or bare name fits a pattern.

    A pattern also fits all that lies in a folder, module or class that it names.
    """
    stem = pattern.removeprefix("./").rstrip("/")
    # An id may hold brackets, which a pattern would read as a set of characters.
    choices = [translate(stem), translate(f"{stem}[/.]*"), re.escape(stem) + r"\Z"]
    fits = re.compile("|".join(choices)).match
    return [
        item.id
        for item in product.items.values()
        if item.is_judged
        if any(
            map(
                fits,
                (
                    item.id,
                    item.file,
                    item.qualified_name,
                    item.id.partition("::")[2],
                    item.name,
                    *item.aliases,
                ),
            )
        )
    ]
