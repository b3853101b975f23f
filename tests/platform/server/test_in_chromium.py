"""An analyst's session in Neo4j Browser: the login, the guide, each saved query, and a panel."""

import os

import pytest
from browsed import indexed
from browser_page import browser_page, captions

from codehop.server.browser import prepare_browser, with_values
from codehop.settings import load_settings
from codehop_queries.db.statements import saved_queries, source

pytestmark = pytest.mark.chromium

# Some of the captions in each picture. Any other query gives a table.
DRAWN = {
    "callees": {"Till.ring_up", "Ledger.note"},
    "callers": {"open_the_books_for_today", "at_night", "Till.ring_up", "Drawer.ring_up", "charge"},
    "cycles_drawn": {"till.py", "views.py"},
    "folders": {"web", "store"},
    "hierarchy": {"Drawer", "Till", "Reader"},
    "most_called_drawn": {"open_the_books_for_today", "at_night"},
    "neighbours": {"open_the_books_for_today", "till.py"},
    "path": {"Till.ring_up"},
    "project_dependencies": set(),
    "routes": {"GET/pay", "pay", "GET/sales", "sales"},
    "writers_and_readers": {"Till.ring_up"},
}


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    """On a local server, since no other has the guide."""
    settings = load_settings(home=os.environ.get("CODEHOP_TEST_HOME") or os.environ["CODEHOP_HOME"])
    with indexed(settings, tmp_path_factory.mktemp("browsed")) as team:
        team.settings, team.access = settings, prepare_browser(settings, project=team.shop)
        yield team


@pytest.fixture(scope="module")
def browser(team):
    with browser_page(1400, 800) as browser:
        browser.log_in(team.access)
        yield browser


def title(name):
    return saved_queries()[name].partition("\n")[0].removeprefix("// ")


def test_the_first_query_draws_and_a_panel_opens_on_the_place(browser):
    frame = browser.run_editor()
    assert DRAWN["most_called_drawn"] <= set(captions(frame))
    rows = browser.open_panel(frame, "Till.ring_up").locator("tr")
    keys = rows.locator("td:first-child").all_inner_texts()
    assert keys[:3] == ["<elementId>", "<id>", "About"]
    assert all(key.startswith("~") for key in keys[keys.index("signature") + 1 :])
    assert "shop/store/till.py:9 def ring_up(self)" in rows.nth(2).inner_text()
    row, whole = rows.nth(2).bounding_box(), frame.bounding_box()
    assert row["y"] + row["height"] < whole["y"] + whole["height"]


@pytest.mark.parametrize("name", saved_queries())
def test_each_query_runs_from_the_guide_with_nothing_set_by_hand(browser, team, name):
    frame = browser.run_from_guide(title(name))
    if name in DRAWN:
        drawn = captions(frame)
        assert len(set(drawn)) == len(drawn) > 1
        assert DRAWN[name] <= set(drawn)
    else:
        table = frame.locator("table").inner_text()
        assert team.shop in table
        assert (team.books in table) == (name == "projects")


def test_a_path_leads_from_a_test_to_an_override(browser):
    browser.set_in_guide("name", "test_pay")
    browser.set_in_guide("target", "Till.ring_up")
    frame = browser.run_from_guide(title("path"))
    fills = [each.get_attribute("fill") for each in frame.locator("g.node .b-outline").all()]
    drawn = dict(zip(captions(frame), fills, strict=True))
    assert drawn.keys() == {"test_pay", "pay", "charge", "Drawer.ring_up", "Till.ring_up"}
    assert drawn["test_pay"] != drawn["pay"] == drawn["charge"]


def test_a_double_click_brings_neither_commits_nor_unresolved_names(browser, team):
    around = "MATCH (:Code {project: $project, name: 'stray'})--(next) RETURN next.kind"
    kinds = {kind for (kind,) in team.graph.cypher(around, {"project": team.shop})["rows"]}
    assert {"commit", "unresolved"} < kinds
    browser.set_in_guide("name", "open_the_books_for_today")
    frame = browser.run_from_guide(title("callers"))
    before = captions(frame)
    browser.expand(frame, "stray")
    assert sorted(captions(frame)) == sorted([*before, "till.py"])


def test_the_queries_can_be_favorites(browser, team):
    browser.drop(team.access["queries_file"])
    browser.page.get_by_test_id("navigationFavorites").click()
    browser.page.get_by_text("codehop", exact=True).click()
    browser.page.get_by_text(title("folders")).click()
    assert set(captions(browser.run_editor())) == DRAWN["folders"]


def test_an_answer_opens_however_long_its_address_is(browser, team):
    ids = ["apart.py", "apart.py::apart", *(f"gone.py::f#{number}" for number in range(200))]
    values = {"nodes": [[team.shop, id] for id in ids], "types": ["CONTAINS"]}
    query = with_values(source("browser/answer"), values)
    browser.page.goto("about:blank")
    browser.page.goto(prepare_browser(team.settings, project=team.shop, query=query)["url"])
    browser.await_login()
    frame = browser.run_editor()
    assert set(captions(frame)) == {"apart.py", "apart"}
    assert frame.locator("g.relationship").count() == 1
