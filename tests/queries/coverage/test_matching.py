"""The paths and the names of tests in a report, as different tools and machines write them."""

import pytest

from codehop_queries.coverage.names import Match, Matcher, Run
from codehop_queries.coverage.paths import match_paths
from codehop_queries.model.runtime import Item

FILES = {"src/shop/cart.py", "src/shop/__init__.py", "src/shop/pay/__init__.py", "utils.py"}


@pytest.mark.parametrize("root", ["", "./", "/ci/src/", "C:\\ci\\", "../"])
def test_paths_from_any_root(root):
    assert match_paths([root + each for each in FILES], FILES) == {root + e: e for e in FILES}


def test_an_installed_copy_is_the_project_and_a_library_is_not():
    own = {f"/env/shop/{e}": f"src/shop/{e}" for e in ("cart.py", "__init__.py", "pay/__init__.py")}
    library = [f"/env/flask/{each}" for each in ("utils.py", "app.py", "__init__.py")]
    assert match_paths([*own, *library], FILES) == own


def run_of(file, *names, runner_id=None):
    item = Item("", file, file, "file", file, 0, 0, 0, None, True)
    for n, name in enumerate(names, 1):
        id = f"{file}::{'.'.join(names[:n])}"
        item = Item("", id, name, "function", file, 0, 0, 0, None, True, parent=item)
    return Run(item, item, None, runner_id or "::".join([file, *names]))


RUNS = [
    run_of("tests/test_cart.py", "TestCart", "test_total"),
    run_of("tests/test_pay.py", "test_total"),
    run_of("cart/cart_test.go", "TestEmpty", runner_id="./cart -run ^TestEmpty$"),
    run_of("src/cart.test.ts", "a cart", "adds up", runner_id="src/cart.test.ts"),
    run_of("src/cart.test.ts", "a cart", "is empty", runner_id="src/cart.test.ts"),
    run_of("src/test/shop/CartTest.java", "CartTest", "total", runner_id="shop.CartTest#total"),
]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tests/test_cart.py::TestCart::test_total", Match([0])),
        ("backend/tests/test_cart.py::TestCart::test_total", Match([0])),
        ("test_cart.TestCart.test_total", Match([0])),
        ("tests_test_pay_py__test_total", Match([1])),
        ("test_total", Match([0, 1], is_ambiguous=True)),
        ("tests/test_new.py::test_total", None),
        ("TestEmpty/no_items", Match([2])),
        ("example.com/shop/cart.TestEmpty", Match([2])),
        ("a_cart_adds_up", Match([3])),
        ("src_cart_test_ts", Match([3, 4])),
        ("shop.CartTest#total(int)[1]", Match([5])),
        ("shop_CartTest", Match([5])),
        ("py311", None),
    ],
)
def test_names_of_tests(name, expected):
    qualified = {RUNS[2].item.id: "cart.TestEmpty"}
    assert Matcher(RUNS, qualified).match(name) == expected
