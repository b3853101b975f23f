"""Logs in to Neo4j Browser as an analyst would, runs a saved query, and takes docs/browser.png.

    pip install pillow
    python scripts/browser_picture.py PROJECT NAME

It draws the callers of the function NAME, in a project of the local server. It needs `chromium` on
the PATH.
"""

import argparse
import io
from pathlib import Path

from browser_page import browser_page, captions
from PIL import Image

from codehop.server.browser import prepare_browser
from codehop.settings import load_settings

PICTURE = Path(__file__).parents[1] / "docs" / "browser.png"

_LAYOUT_MILLISECONDS = 5_000
_COLOURS = 128


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("name")
    arguments = parser.parse_args()
    access = prepare_browser(load_settings(), project=arguments.project)
    with browser_page(1750, 680) as browser:
        browser.log_in(access)
        browser.run_editor()
        browser.set_in_guide("name", arguments.name)
        frame = browser.run_from_guide("Draw who calls a function")
        browser.page.wait_for_timeout(_LAYOUT_MILLISECONDS)
        browser.open_panel(frame, captions(frame)[0])
        picture = Image.open(io.BytesIO(browser.page.screenshot())).convert("RGB")
    picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
