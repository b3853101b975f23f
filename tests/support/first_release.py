"""Two small projects, and the script that had the first release store them in `format_1/`.

`home.zip` is the data and the throwaway login of that release's stopped server, and `backup.zip` is
what its `db backup` wrote. They stand for what users have stored, so a later codehop must never
write them. To make them again, install commit 47e0f39 in an environment of its own, and run:

    PYTHONPATH=tests python tests/support/first_release.py THAT_CODEHOP EMPTY_HOME
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from unittest import mock

import folders
import neo4j

STORED = Path(__file__).with_name("format_1")
SECRETS = ("plum-orchard-4417-walnut", "quiet-harbour-9052", "amber-lantern-7731")

SHOP = {
    "shop/__init__.py": "",
    "shop/settings.py": f'PAYMENT_SECRET_KEY = "{SECRETS[0]}"\nCURRENCY = "euro"\n',
    "shop/cart.py": '''\
from money.rounding import to_cents

from shop import billing


class Basket:
    def total(self, prices):
        return 0


class Cart(Basket):
    def total(self, prices):
        """Add up the prices in the cart."""
        return to_cents(sum(prices))


def checkout(prices):
    return billing.charge(Cart().total(prices))
''',
    "shop/billing.py": f'''\
from shop import cart
from shop.settings import PAYMENT_SECRET_KEY


def connect(user, password="{SECRETS[1]}"):
    return user, password, PAYMENT_SECRET_KEY


def charge(amount):
    """Take a payment from the customer's card."""
    return connect("shop"), amount


def _forgotten():
    return cart.Cart()
''',
    "shop/web.py": """\
from flask import Flask

from shop.cart import checkout

app = Flask(__name__)


@app.post("/orders")
def order():
    return checkout([1, 2])
""",
    "tests/test_cart.py": """\
from shop.cart import checkout


def test_checkout():
    assert checkout([1])
""",
}
MONEY = {
    "pyproject.toml": '[project]\nname = "money"\n',
    "money/__init__.py": "",
    "money/rounding.py": "def to_cents(amount):\n    return round(amount * 100)\n",
}

ADDITIONS = """
MATCH (project:Project {name: 'shop'}), (cents:Function {name: 'to_cents'}),
  (checkout:Function {name: 'checkout'})-[call:CALLS]->(charge:Function {name: 'charge'}),
  (:Method)-[link:CALLS]->(cents)
SET project.tier = 1, charge.owner = 'payments', charge:Audited, call.reviewed = date('2026-01-05'),
  link.contract = 'v2'
CREATE (:Team {name: 'payments'})-[:OWNS {since: 2024}]->(charge),
  (charge)-[:ROUNDS_LIKE {why: ['tax']}]->(cents)
"""


def checkouts(folder):
    """The two projects' folders. The shop is a repository whose commits never differ."""
    run = subprocess.run

    def dated(command, env, **options):
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-01-01T12:00:00Z")
        return run(command, env=env | dates, **options)

    shop = folders.write(folder / "shop", SHOP)
    with mock.patch.object(subprocess, "run", dated):
        folders.git(shop, "init", "-q")
        folders.git(shop, "add", "--all")
        folders.git(shop, "commit", "-q", "-m", f'Set password="{SECRETS[2]}" for the gateway')
    return {"money": folders.write(folder / "money", MONEY), "shop": shop}


def make(program, home):
    def codehop(*arguments):
        env = {**os.environ, "CODEHOP_HOME": str(home)}
        command = [program, *map(str, arguments), "--json"]
        return json.loads(
            subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE).stdout
        )

    with tempfile.TemporaryDirectory() as folder:
        for checkout in checkouts(Path(folder)).values():
            assert not codehop("index", checkout)["warnings"]
    login = "neo4j", (home / "neo4j/password").read_text().strip()
    with neo4j.GraphDatabase.driver(codehop("db", "status")["uri"], auth=login) as driver:
        assert driver.execute_query(ADDITIONS).summary.counters.relationships_created == 2
    codehop("db", "stop")
    with zipfile.ZipFile(STORED / "home.zip", "w", zipfile.ZIP_LZMA) as archive:
        for file in (home / "neo4j/password", *sorted((home / "neo4j/data").rglob("*"))):
            archive.write(file, file.relative_to(home))
    (STORED / "backup.zip").unlink(missing_ok=True)
    codehop("db", "backup", STORED / "backup.zip")


if __name__ == "__main__":
    make(sys.argv[1], Path(sys.argv[2]))
