"""A small shop for the tests of impact, and short ways to read an answer."""

SHOP = {
    "shop/__init__.py": "",
    "shop/prices.py": """\
import math

RATE = 2


def set_rate(rate):
    global RATE
    RATE = rate


def tax(amount):
    return amount * RATE


def rounded(amount):
    return math.ceil(amount)


def unused():
    return 0
""",
    "shop/cart.py": """\
from shop.prices import tax


class Cart:
    def total(self):
        return tax(10)

    def label(self):
        return "cart"


class GiftCart(Cart):
    pass


def describe(cart: Cart):
    return cart.label()
""",
    "tests/test_shop.py": """\
from shop.cart import Cart, GiftCart, describe
from shop.prices import rounded


def test_total():
    assert Cart().total()


def test_describe():
    assert describe(GiftCart())


def test_rounded():
    assert rounded(1.5)
""",
}


def names(rows):
    """The ids without their paths; a file's is its path."""
    return {row["id"].split("::")[-1] for row in rows}


def runner_ids(rows):
    return {each for row in rows for each in row["runner_ids"]}


def edited(path, old, new):
    """The shop's file with one replacement."""
    assert SHOP[path].count(old) == 1
    return {path: SHOP[path].replace(old, new)}
