"""Logs in to Neo4j Browser as an analyst would, runs a saved query, and takes docs/browser.png.

    pip install playwright pillow
    python scripts/browser_picture.py FOLDER NAME

It indexes FOLDER on a server of its own, and draws the callers of the function NAME. It needs
`chromium` on the PATH, and fails if the login, the style or the saved queries do not work.
"""

import argparse
import io
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import Page, Route, sync_playwright

from codehop import CodeGraph
from codehop.server import LocalServer
from codehop.server.browser import BrowserAccess, prepare_browser
from codehop.settings import load_settings

PICTURE = Path(__file__).parents[1] / "docs" / "browser.png"

_PATIENCE_MILLISECONDS = 120_000
_LAYOUT_MILLISECONDS = 5_000
_COLOURS = 128
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drop = new DragEvent("drop", {bubbles: true, dataTransfer});
    document.querySelector('[data-testid="main"]').dispatchEvent(drop);
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("name")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        settings = load_settings(home=home, neo4j_uri="", embed=False)
        try:
            with CodeGraph(settings) as graph:
                graph.index(arguments.folder)
            take_picture(prepare_browser(settings), arguments.name)
        finally:
            LocalServer(settings).stop()


def take_picture(access: BrowserAccess, name: str) -> None:
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        page = chromium.new_page(viewport={"width": 1200, "height": 618}, device_scale_factor=1.5)
        page.set_default_timeout(_PATIENCE_MILLISECONDS)
        page.route("**/*", _only_loopback)
        _log_in(page, access)
        _draw_callers(page, Path(access["queries_file"]), name)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


def _only_loopback(route: Route) -> None:
    if urlsplit(route.request.url).hostname == "127.0.0.1":
        route.continue_()
    else:
        route.abort()


def _log_in(page: Page, access: BrowserAccess) -> None:
    """Ends by running the query that the address put in the editor, which must draw something."""
    assert access["password_file"]
    page.goto(access["url"])
    page.get_by_test_id("password").fill(Path(access["password_file"]).read_text().strip())
    page.get_by_test_id("connect").click()
    page.locator("pre", has_text="node.PullRequest").wait_for()  # the style that was applied
    page.get_by_test_id("editor-Run").click()
    page.locator("g.node").first.wait_for()


def _draw_callers(page: Page, queries: Path, name: str) -> None:
    page.evaluate(_DROP, [queries.name, list(queries.read_bytes())])
    _run(page, ":config autoComplete: false")
    _run(page, f":param name => {name!r}")
    page.get_by_text("Successfully set your parameters").wait_for()
    _run(page, ":clear")
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("codehop", exact=True).click()
    page.get_by_text("Draw who calls a function").click()
    page.get_by_test_id("editor-Run").click()
    page.locator("g.node").first.wait_for()
    page.get_by_title("Collapse the node properties display").click()
    page.wait_for_timeout(_LAYOUT_MILLISECONDS)


def _run(page: Page, command: str) -> None:
    page.get_by_test_id("activeEditor").click()
    page.keyboard.insert_text(command)
    page.get_by_test_id("editor-Run").click()


if __name__ == "__main__":
    main()
