"""A small shop, whose functions get their types from their callers."""

TILLS = {
    "shop/__init__.py": "",
    "shop/money.py": """\
import requests

RATE = 2


class Coin:
    def value(self):
        return 1


class Note:
    def value(self):
        return 5


def worth(piece):
    return piece.value()


def same(thing):
    return thing


def scaled(amount):
    requests.utils.quote(amount)
    return amount * RATE


def show(piece):
    label(piece)


def label(piece):
    piece.value()


def unused():
    pass
""",
    "shop/till.py": """\
from shop.money import Coin, Note, same, scaled, show, worth


def first(order):
    worth(Coin())
    same(Note)
    show(Coin())
    scaled(order)
    return Coin()


def second(order):
    order.ship()
    worth(Coin())
    return scaled(same(order))
""",
    "shop/report.py": """\
from shop.till import first, second


def report(order):
    first(order).value()
    return second(order)
""",
}
