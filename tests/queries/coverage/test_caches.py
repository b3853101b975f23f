"""What only looks like a cache, or is emptied for each test, does not hold back the narrowing."""

import uuid

import pytest
from folders import repository

from codehop import CodeGraph

SHOP = """\
from django.core.cache import cache
from django.db import models
from django.views.decorators.http import require_safe


def fetch():
    return "fetch"


def rate():
    return cache.get("rate") or fetch()


def tax():
    return "tax"


def total():
    return cache.get("total") or tax()


def render():
    return "render"


@require_safe
# @cache_page(60)
def page(request):
    return request and render()


def today():
    return "today"


def guess():
    return "guess"


class Order(models.Model):
    date = models.DateField()
    _weight = None

    def stamp(self):
        self.date = self.date or today()

    def weigh(self):
        self._weight = self._weight or guess()


def browser():
    return "browser"
"""
TESTS = """\
from unittest import TestCase

from django.core.cache import cache

import shop


class Clearing(TestCase):
    def setUp(self):
        self.browser = self.id() and shop.browser()

    def tearDown(self):
        cache.clear()

    def test_first(self):
        shop.rate(), shop.total(), shop.page(1), shop.Order().stamp(), shop.Order().weigh()

    def test_second(self):
        shop.rate(), shop.total(), shop.page(0), shop.Order().stamp(), shop.Order().weigh()


def test_keeping():
    shop.total()
"""
BOTH = ['get("rate")', 'get("total")', "request and", "self.date =", "self._weight ="]
AROUND = ["self.browser =", "cache.clear()"]
CALLED = ['return "' + name for name in ("fetch", "tax", "render", "today", "guess", "browser")]
RAN = {
    "Clearing::test_first": [*BOTH, *AROUND, *CALLED],
    "Clearing::test_second": [*BOTH, *AROUND],
    "test_keeping": ['get("total")'],
}
FILES = {"shop.py": SHOP, "test_shop.py": TESTS}


def lcov():
    for test, ran in RAN.items():
        yield f"TN:test_shop.py::{test}"
        for path, text in FILES.items():
            yield f"SF:{path}"
            for number, line in enumerate(text.splitlines(), 1):
                if line.startswith("    ") and not line.lstrip().startswith("def "):
                    yield f"DA:{number},{sum(each in line for each in ran)}"
            yield "end_of_record"


@pytest.fixture(scope="module")
def chosen(settings, tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("caches"), f"test-caches-{uuid.uuid4().hex[:8]}"
    (folder / "lcov.info").write_text("\n".join(lcov()))
    with CodeGraph(settings) as graph:
        graph.index(repository(folder / "shop", FILES), name)
        graph.coverage(folder / "lcov.info", name)

        def tests(symbol):
            impact = graph.impact(f"shop.py::{symbol}", name)
            return {row["name"] for row in impact["tests"] + impact["possible_tests"]}

        yield tests
        graph.remove(name)


@pytest.mark.parametrize("symbol", ["fetch", "render", "today", "browser"])
def test_only_the_test_that_ran_it_is_chosen(chosen, symbol):
    assert chosen(symbol) == {"test_first"}


@pytest.mark.parametrize(("symbol", "test"), [("tax", "test_keeping"), ("guess", "test_second")])
def test_one_that_may_get_a_kept_result_is_chosen_too(chosen, symbol, test):
    assert {"test_first", test} <= chosen(symbol)
