"""What the local server gives Neo4j Browser at a login: the style, the parameters and the guide."""

import html
import json
import shutil
import zipfile
from pathlib import Path

from codehop.server.browser_style import grass
from codehop_queries.db.statements import saved_queries, statement

ARCHIVE = "browser.jar"
"""In the server's folder: Browser's files, with the guide among them."""
PARAMETERS = dict.fromkeys(("project", "name", "target", "package"))
"""Neo4j refuses a query with a parameter that is not set. The saved queries take null for that."""

_PAGE = "browser/codehop.html"


def guide() -> str:
    """Each saved query is a title that can be clicked."""
    page = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return page.format_map({name: _runnable(text) for name, text in saved_queries().items()})


def write_archive(folder: Path, browser: Path) -> None:
    """Neo4j serves Browser from one archive, and a page elsewhere would need a second server."""
    shutil.copyfile(browser, folder / ARCHIVE)
    with zipfile.ZipFile(folder / ARCHIVE, "a") as archive:
        archive.writestr(_PAGE, guide())


def login_commands(address: str) -> str:
    """For `browser.post_connect_cmd`, on the server whose HTTP address is given."""
    chosen = " ".join(statement("browser/chosen").text.split()).removeprefix("RETURN ")
    return "; ".join(
        [
            f"style {grass()}",
            # Otherwise Browser draws every other relationship between a result's nodes.
            "config autoComplete: false",
            f"params {json.dumps(PARAMETERS)}",
            f"param project => {chosen}",
            f"guide {address}/{_PAGE}",
        ]
    )


def _runnable(query: str) -> str:
    title, _, rest = html.escape(query).partition("\n")
    return (
        '<pre class="code runnable" style="white-space: normal"><span hidden>// </span>'
        f"{title.removeprefix('// ')}<span hidden>\n{rest}</span></pre>"
    )
