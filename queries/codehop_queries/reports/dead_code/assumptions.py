"""What a verdict of "dead" takes for granted, in words."""

from codehop_queries.db.view import View
from codehop_queries.reports.dead_code.product import Product

_OF_SCRIPTS = "what the entry files of each package.json export, or with none the top index file"
_OF_C = (
    "what is marked as exported and, in a library, what the headers in its include folders "
    "declare (with no such folder, any header) and each function with no prototype nor `static`"
)
_PUBLIC_API = {
    "python": "what __all__ lists, what packages show in __init__ and what the documentation "
    "names; in a library that does none of these, every name without a leading underscore",
    "typescript": _OF_SCRIPTS,
    "javascript": _OF_SCRIPTS,
    "c": _OF_C,
    "cpp": _OF_C,
    "go": "the exported names outside package main and internal folders",
    "csharp": "the public types and members of a library; a program has none, nor has a library "
    "that a web service needs and that makes no package",
    "java": "the public types and members of a library; an application has none",
    "rust": "the `pub` items that can be reached from the root of a library crate",
}
_ALWAYS = (
    "The top-level code of every file runs. Variables, fields and test code are not judged.",
    "No name that is computed whole is looked up on an object of unknown type.",
    "Files that .gitignore names, untracked folders that are skipped, and files of over 100 MiB "
    "use nothing.",
)


def assumptions(view: View, product: Product) -> list[str]:
    """Sentences for the reader: on each language's public API, and on the files not read."""
    languages = sorted({item.language for item in product.items.values()})
    sentences = [
        f"Outside users of {language} code use only its public API: {_PUBLIC_API[language]}."
        for language in languages
        if language in _PUBLIC_API
    ]
    sentences += _ALWAYS
    if view.visible is not None:
        sentences.append("No project that this caller may not see uses it.")
    details = view.details()
    skipped, broken = len(details.get("skipped", ())), len(details.get("syntax_problems", ()))
    if skipped or broken:
        sentences.append(
            f"Skipped files and folders ({skipped:,}) and files with syntax errors ({broken:,}) "
            "use only the names written in them. Unreadable ones use nothing."
        )
    return sentences
