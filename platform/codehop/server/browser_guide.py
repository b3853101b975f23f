"""What the local server gives Neo4j Browser at a login: the style, the parameters and the guide."""

import hashlib
import html
import json
import re
import zipfile
from pathlib import Path
from string import Template

from codehop.server.browser_style import grass
from codehop_ingest.system.files import replacing
from codehop_queries.db.statements import saved_queries, statement

PARAMETERS = dict.fromkeys(("project", "name", "target", "package"))
"""Neo4j refuses a query with a parameter that is not set. The saved queries take null for that."""

_PAGE = "browser/codehop.html"
_MOST_NEIGHBOURS = 40
# In the script of the pinned Browser: its query for a double click, and that query's variables.
_OWN_EXPANSION = re.compile(rb"`MATCH \(a\) WHERE id\(a\) = \$\{e\}[^`]*`")
_VARIABLES = {"id": "${e}", "shown": "[${t}]", "limit": "${n}"}


def guide() -> str:
    """Each saved query is a title that can be clicked."""
    page = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return page.format_map({name: _runnable(text) for name, text in saved_queries().items()})


def with_guide(browser: Path) -> Path:
    """A copy of Browser's archive, beside it, with the guide and our query for a double click.

    Neo4j serves Browser from one archive, and a page elsewhere would need a second server. Browser
    has no setting for which neighbours it shows.
    """
    page, expansion = guide(), _expansion()
    digest = hashlib.sha256(page.encode() + expansion).hexdigest()[:12]
    archive = browser.with_stem(f"{browser.stem}-{digest}")
    if not archive.exists():
        with (
            replacing(archive) as unfinished,
            zipfile.ZipFile(browser) as original,
            zipfile.ZipFile(unfinished, "w") as copy,
        ):
            for entry in original.infolist():
                content = original.read(entry)
                if entry.filename.startswith("browser/app-"):
                    content = _OWN_EXPANSION.sub(lambda _: expansion, content)
                copy.writestr(entry, content, compresslevel=1)
            copy.writestr(_PAGE, page)
    return archive


def serves_guide(folder: Path) -> bool:
    """Whether the server in a folder was last started with the guide."""
    configuration = folder / "conf" / "neo4j.conf"
    return configuration.exists() and _PAGE.encode() in configuration.read_bytes()


def login_commands(address: str) -> str:
    """For `browser.post_connect_cmd`, on the server whose HTTP address is given."""
    chosen = " ".join(statement("browser/chosen").text.split()).removeprefix("RETURN ")
    return "; ".join(
        [
            f"style {grass()}",
            # Otherwise Browser draws every other relationship between a result's nodes.
            "config autoComplete: false",
            f"config maxNeighbours: {_MOST_NEIGHBOURS}",
            f"params {json.dumps(PARAMETERS)}",
            f"param project => {chosen}",
            f"guide {address}/{_PAGE}",
        ]
    )


def _expansion() -> bytes:
    """The query as a template literal of JavaScript."""
    return f"`{Template(statement('browser/expand').text).substitute(_VARIABLES)}`".encode()


def _runnable(query: str) -> str:
    title, _, rest = html.escape(query).partition("\n")
    return (
        '<pre class="code runnable" style="white-space: normal"><span hidden>// </span>'
        f"{title.removeprefix('// ')}<span hidden>\n{rest}</span></pre>"
    )
