"""Prepares Neo4j Browser's address, style and saved queries. No address holds a password."""

import io
import os
import sys
import webbrowser
import zipfile
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote, urlencode, urlsplit

from codehop.progress import Progress, no_progress
from codehop.server import LocalServer, address_of
from codehop.server.browser_style import grass
from codehop.settings import Settings
from codehop_ingest.system.files import write_private
from codehop_queries.db.statements import saved_queries
from codehop_queries.errors import CodehopError, RequestError


class BrowserAccess(TypedDict):
    """`url` is `address` with the server and a first query filled in."""

    address: str
    url: str
    user: str
    password_file: str | None
    style_file: str
    queries_file: str


def prepare_browser(
    settings: Settings, address: str | None = None, progress: Progress = no_progress
) -> BrowserAccess:
    """Start the local server if it is the one in use, and write the files that Browser imports."""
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
    fields |= {"cmd": "edit", "arg": saved_queries()["most_called_drawn"]}
    return {
        "address": f"{page}?{urlencode({'dbms': fields['dbms']}, safe=':/@')}",
        "url": f"{page}?{urlencode(fields, quote_via=quote)}",
        "user": login.user,
        "password_file": password_file,
        "style_file": str(style_file),
        "queries_file": str(queries_file),
    }


def open_in_browser(url: str) -> bool:
    """With no desktop, Python would put a text browser on the terminal, so none is asked for."""
    has_desktop = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    return has_desktop and webbrowser.open(url)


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
