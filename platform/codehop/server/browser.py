"""Prepares Neo4j Browser's address, style and saved queries. No address holds a password."""

import io
import json
import logging
import os
import re
import sys
import webbrowser
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote, urlencode, urlsplit

from codehop.checkouts.choice import Chooser
from codehop.progress import Progress, no_progress
from codehop.server import LocalServer, address_of
from codehop.server.browser_guide import PARAMETERS, serves_guide
from codehop.server.browser_style import grass
from codehop.settings import Settings
from codehop_ingest.system.files import write_private
from codehop_queries.db.database import Address, Database
from codehop_queries.db.origins import list_origins
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.statements import saved_queries
from codehop_queries.errors import CodehopError, RequestError

# Browser ends an argument at an ampersand or a hash, and a command at a semicolon.
_SIGNS = re.compile("[&#;]")
_PARAMETER = re.compile(r"^// \$.*\n|\$(\w+)", re.MULTILINE)
_LONGEST_REQUEST = 6_000


class BrowserAccess(TypedDict):
    """`url` is `address` with the server and a first query filled in."""

    address: str
    url: str
    user: str
    password_file: str | None
    style_file: str
    queries_file: str
    project: str | None
    has_guide: bool


def prepare_browser(
    settings: Settings,
    address: str | None = None,
    progress: Progress = no_progress,
    *,
    project: str | None = None,
    query: str | None = None,
) -> BrowserAccess:
    """Start the local server if it is the one in use, and write the files that Browser imports.

    `query` goes into the editor. With no `project`, it is that of the current folder, if any.
    """
    if address is not None and not address.startswith(("http://", "https://")):
        raise RequestError("--url must be Browser's address, such as https://HOST:7473/browser/.")
    style_file, queries_file = _write_files(settings.home / "browser")
    login = address_of(settings, progress)
    if settings.neo4j_uri:
        usual, password_file = _usual_address(login.uri), None
    else:
        status = LocalServer(settings).status()
        usual, password_file = status.browser or "", status.password_file
    page = (address or usual).partition("?")[0]
    fields = {"dbms": login.uri.replace("://", f"://{login.user}@"), "db": login.database}
    has_guide = not settings.neo4j_uri and serves_guide(LocalServer(settings).folder)
    project = _chosen_project(login, project, Chooser(settings.owner), is_noted=has_guide)
    values = PARAMETERS | {"project": project}
    if query is None and has_guide:
        query = with_values(saved_queries()["most_called_drawn"], values)
    editing = urlencode(
        {"cmd": "edit", "arg": query or f":params {_literal(values)}"}, quote_via=quote
    )
    # The server refuses a long request, and Browser reads a fragment too.
    joint = "&" if len(editing) < _LONGEST_REQUEST else "#&"
    return {
        "address": f"{page}?{urlencode({'dbms': fields['dbms']}, safe=':/@')}",
        "url": f"{page}?{urlencode(fields, quote_via=quote)}{joint}{editing}",
        "user": login.user,
        "password_file": password_file,
        "style_file": str(style_file),
        "queries_file": str(queries_file),
        "project": project,
        "has_guide": has_guide,
    }


def with_values(query: str, values: Mapping[str, object]) -> str:
    """The query with literals for its parameters, since an address holds only one command."""
    return _PARAMETER.sub(lambda found: _literal(values[found[1]]) if found[1] else "", query)


def open_in_browser(url: str) -> bool:
    """With no desktop, Python would put a text browser on the terminal, so none is asked for."""
    has_desktop = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    return has_desktop and webbrowser.open(url)


def _literal(value: object) -> str:
    """JSON, which Cypher reads too, but for a map."""
    return _SIGNS.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(value))


def _chosen_project(
    login: Address, name: str | None, chooser: Chooser, *, is_noted: bool
) -> str | None:
    with Database(login) as database:
        try:
            projects = list_origins(database)
        except CodehopError as error:  # Browser has a login of its own, which may work.
            logging.getLogger(__name__).warning("The projects could not be listed. %s", error)
            return name
        names = [each.name for each in projects]
        if name is not None and name not in names:
            raise UnknownProject(name, names)
        with suppress(RequestError):  # This folder is in no project, so none is set.
            name = name or chooser.for_question(projects).project.name
        if is_noted:
            database.write("browser/choose", project=name)
    return name


def _usual_address(uri: str) -> str:
    parts = urlsplit(uri)
    host = parts.netloc.removesuffix(f":{parts.port}")
    if host.endswith(".neo4j.io"):  # Aura's servers have no Browser of their own
        return "https://browser.neo4j.io/"
    return (
        f"https://{host}:7473/browser/" if "+" in parts.scheme else f"http://{host}:7474/browser/"
    )


def _write_files(folder: Path) -> tuple[Path, Path]:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as favourites:
        for name, text in saved_queries().items():
            favourites.writestr(f"codehop/{name}.cypher", text)
    style, queries = folder / "codehop.grass", folder / "codehop-queries.zip"
    try:
        write_private(style, grass().encode())
        write_private(queries, archive.getvalue())
    except OSError as error:
        raise CodehopError(
            f"Cannot write in {folder}: {error.strerror}. Set CODEHOP_HOME to a folder of your own."
        ) from error
    return style, queries
