"""Drives Neo4j Browser in headless Chromium, which can reach nothing but loopback."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Page, sync_playwright

from codehop.server.browser import BrowserAccess

_PATIENCE_MILLISECONDS = 120_000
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
_CAPTIONS = "nodes => nodes.map(node => [...node.querySelectorAll('text')].map(t => t.textContent))"


_RESULT = "g.node, table, [data-testid=cypherFrameErrorMessage]"
_GUIDE_PAGES = 4


class Browser:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._frames = page.get_by_test_id("frame")

    def log_in(self, access: BrowserAccess) -> None:
        assert access["password_file"]
        self.page.goto(access["url"])
        self.page.get_by_test_id("password").fill(Path(access["password_file"]).read_text().strip())
        self.page.get_by_test_id("connect").click()
        self.await_login()

    def await_login(self) -> None:
        self.page.get_by_test_id("guidesDrawer").get_by_text("Your code as a graph").wait_for()
        self.page.get_by_text("Successfully set your parameters").nth(1).wait_for(state="attached")

    def drop(self, file: str) -> None:
        self.page.evaluate(_DROP, [Path(file).name, list(Path(file).read_bytes())])

    def run_editor(self) -> Locator:
        return self._result(self.page.get_by_test_id("editor-Run"))

    def run_from_guide(self, title: str) -> Locator:
        return self._result(self._in_guide(title))

    def set_in_guide(self, parameter: str, value: str) -> None:
        button = self._in_guide(f":param {parameter}")
        field = self.page.locator(f"input[value-for={parameter}]")
        field.fill(value)
        field.press("End")
        button.click()
        self._frames.first.get_by_text(f'"{parameter}": "{value}"').wait_for()

    def open_panel(self, frame: Locator, caption: str) -> Locator:
        frame.locator("g.node").nth(captions(frame).index(caption)).dispatch_event("mouseover")
        panel = frame.get_by_test_id("viz-details-pane-properties-table")
        panel.wait_for()
        return panel

    def expand(self, frame: Locator, caption: str) -> None:
        """Double-click a node, which must have a neighbour that is not drawn yet."""
        nodes, drawn = frame.locator("g.node"), captions(frame)
        nodes.nth(drawn.index(caption)).dispatch_event("dblclick")
        nodes.nth(len(drawn)).wait_for(state="attached")

    def _in_guide(self, text: str) -> Locator:
        """The button that runs a line of the guide, once the guide is at that page."""
        line = self.page.locator("pre.runnable", has_text=text)
        for way in ("Next", "Previous"):
            turn = self.page.get_by_test_id(f"guide{way}Slide")
            for _ in range(_GUIDE_PAGES):
                if not line.count() and turn.count():
                    turn.dispatch_event("click")
        return line.locator("i").first

    def _result(self, button: Locator) -> Locator:
        """The new frame, once it has an answer. Others are closed, as layouts take time."""
        self._frames.get_by_title("Close").evaluate_all("all => all.forEach(it => it.click())")
        self._frames.first.wait_for(state="detached")
        button.dispatch_event("click")
        frame = self._frames.first
        frame.locator(_RESULT).or_(frame.get_by_text("no records")).first.wait_for()
        return frame


def captions(frame: Locator) -> list[str]:
    """What each circle says, without its line breaks."""
    lines = frame.locator("g.node").evaluate_all(_CAPTIONS)
    return ["".join("".join(each).split()) for each in lines]


@contextmanager
def browser_page(width: int, height: int) -> Iterator[Browser]:
    executable = shutil.which("chromium")
    assert executable, "This needs `chromium` on the PATH."
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=_QUIET)
        page = chromium.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(_PATIENCE_MILLISECONDS)
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
        yield Browser(page)
