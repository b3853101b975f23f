"""Two linked projects in which every saved query has something to find."""

import uuid
from contextlib import contextmanager
from types import SimpleNamespace

from folders import commit, repository, write

from codehop import CodeGraph

BOOKS = {
    "pyproject.toml": '[project]\nname = "browsed-books"\n',
    "browsed_books/__init__.py": "from browsed_books.ledger import Ledger\n",
    "browsed_books/ledger.py": "class Ledger:\n    def note(self, amount): return amount\n",
}
SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["browsed-books"]\n',
    "shop/web/views.py": """\
import flask
from shop.store import till
from shop.store.models import Sale
app = flask.Flask(__name__)
@app.get("/pay")
def pay(): return charge(till.Till())
@app.get("/sales")
def sales(): return Sale.objects.filter(amount=1)
def charge(drawer: till.Drawer): return drawer.ring_up()
def by_card(reader: till.Reader): return reader.ring_up()
""",
    "shop/store/till.py": '''\
import sqlite3, threading
from browsed_books import Ledger
from shop.store.models import Sale
from shop.web import views
class Drawer:
    def ring_up(self): pass
class Reader(Drawer): pass
class Till(Drawer):
    def ring_up(self):
        """Take the money."""
        self.takings = open_the_books_for_today()
        Sale.objects.create(amount=self.takings)
        return Ledger().note(self.takings)
def open_the_books_for_today(): return sqlite3.connect("books")
def at_night(): threading.Thread(target=open_the_books_for_today).start()
def stray(thing): thing.unknowable(open_the_books_for_today())
''',
    "shop/store/models.py": """\
from django.db import models
class Sale(models.Model):
    amount = models.IntegerField()
""",
    "tests/test_web.py": "from shop.web import views\ndef test_pay(): views.pay()\n",
    "apart.py": "def apart(): pass\n",
}


@contextmanager
def indexed(settings, folder):
    prefix = f"test-{uuid.uuid4().hex[:4]}"
    shop, books = f"{prefix}-shop", f"{prefix}-books"
    for name in ("shop", "books"):
        (folder / name).mkdir()
    root = repository(folder / "shop", SHOP)
    edited = SHOP["shop/store/till.py"].replace('"books"', '"ledger"')
    commit(write(root, {"shop/store/till.py": edited, "apart.py": "def apart(): return 1\n"}))
    with CodeGraph(settings) as graph:
        graph.index(write(folder / "books", BOOKS), books)
        graph.index(root, shop)
        yield SimpleNamespace(graph=graph, shop=shop, books=books, root=root)
        for name in (shop, books):
            graph.remove(name)
