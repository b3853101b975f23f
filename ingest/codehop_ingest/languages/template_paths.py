"""Which files may be templates, going by their paths. Their text decides the rest."""

import re

_OWN_EXTENSION = re.compile(r"\.(jinja2?|j2|djhtml|gohtml|gotmpl|tmpl|tpl)$", re.IGNORECASE)
_NODE_VIEW = re.compile(r"\.(ejs|pug|jade|hbs|handlebars|njk)$", re.IGNORECASE)
_PAGE = re.compile(r"\.(html?|xhtml)$", re.IGNORECASE)
_TEXT = re.compile(r"\.(txt|text|xml|json|md|eml|mjml|csv|ics|rss|atom|tex)$", re.IGNORECASE)
_DOCUMENTATION = re.compile(r"(^|/)docs?/")
_MIGRATION = re.compile(
    r"migrat|changelog|upgrade|(^|/)(versions|drizzle|patch(es)?)/|(^|/)[uv]?\d[^/]*$|\.(up|down)\.sql$",
    re.IGNORECASE,
)

TEMPLATE_FOLDER = re.compile(r"(?:^|(?<=/))(?:[^/]*[-_])?(?:templates?|jinja2?|tmpl)/")
"""A folder from which templates' names are counted."""
_MAIL_FOLDER = re.compile(r"(?:^|(?<=/))e?mails?/")


def may_be_template(path: str) -> bool:
    """Documentation may quote tags, or have those of a static site's generator."""
    if is_named_as_template(path) or is_script(path):
        return True
    if _PAGE.search(path):
        return bool(TEMPLATE_FOLDER.search(path) or not _DOCUMENTATION.search(path))
    folder = _TEXT.search(path) and (TEMPLATE_FOLDER.search(path) or _MAIL_FOLDER.search(path))
    return bool(folder and not _DOCUMENTATION.search(path, 0, folder.start()))


def is_likely_plain(path: str) -> bool:
    """Whether a file is a page, a mail or a script of which only its text would make a template."""
    is_known = is_named_as_template(path) or (lies_among_templates(path) and not is_script(path))
    return may_be_template(path) and not is_known


def is_script(path: str) -> bool:
    """Whether it is SQL about today's tables. A migration is about those of its own time."""
    return path.lower().endswith(".sql") and not _MIGRATION.search(path)


def is_named_as_template(path: str) -> bool:
    return bool(_OWN_EXTENSION.search(path) or _NODE_VIEW.search(path))


def is_node_view(path: str, text: str) -> bool:
    """Whether it is for one of Node's engines. EJS may be told to read plain pages in `views`."""
    return bool(_NODE_VIEW.search(path)) or ("/views/" in f"/{path}" and "<%" in text)


def lies_among_templates(path: str) -> bool:
    """Whether a page or a mail would be rendered by its name, even if it has no tag."""
    return TEMPLATE_FOLDER.search(path) is not None and not path.endswith((".json", ".md"))
