"""Which files may be templates, going by their paths. Their text decides the rest."""

import re

_OWN_EXTENSION = re.compile(r"\.(jinja2?|j2|djhtml|gohtml|gotmpl|tmpl|tpl)$", re.IGNORECASE)
_PAGE = re.compile(r"\.(html?|xhtml)$", re.IGNORECASE)
_TEXT = re.compile(r"\.(txt|text|xml|json|md|eml|mjml|csv|ics|rss|atom|tex)$", re.IGNORECASE)
_DOCUMENTATION = re.compile(r"(^|/)docs?/")

TEMPLATE_FOLDER = re.compile(r"(?:^|(?<=/))(?:[^/]*[-_])?(?:templates?|jinja2?|tmpl)/")
"""A folder from which templates' names are counted."""
_MAIL_FOLDER = re.compile(r"(?:^|(?<=/))e?mails?/")


def may_be_template(path: str) -> bool:
    """Documentation may quote tags, or have those of a static site's generator."""
    if is_named_as_template(path):
        return True
    if _PAGE.search(path):
        return bool(TEMPLATE_FOLDER.search(path) or not _DOCUMENTATION.search(path))
    folder = _TEXT.search(path) and (TEMPLATE_FOLDER.search(path) or _MAIL_FOLDER.search(path))
    return bool(folder and not _DOCUMENTATION.search(path, 0, folder.start()))


def is_likely_plain(path: str) -> bool:
    """Whether a file is a page or a mail of which only its tags would make a template."""
    return may_be_template(path) and not (is_named_as_template(path) or lies_among_templates(path))


def is_named_as_template(path: str) -> bool:
    return _OWN_EXTENSION.search(path) is not None


def lies_among_templates(path: str) -> bool:
    """Whether a page or a mail would be rendered by its name, even if it has no tag."""
    return TEMPLATE_FOLDER.search(path) is not None and not path.endswith((".json", ".md"))
