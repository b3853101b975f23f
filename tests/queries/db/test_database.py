"""A connection that cannot work says why."""

import base64
import socket
from dataclasses import replace

import pytest

from codehop_queries.db.database import Address, Database, Unreachable
from codehop_queries.db.statements import Statement
from codehop_queries.errors import CodehopError

PING = Statement("RETURN 1 AS one")


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_nothing_listening(scheme):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        uri = f"{scheme}://127.0.0.1:{reserved.getsockname()[1]}"
        with Database(Address(uri)) as database, pytest.raises(Unreachable, match=uri):
            database.read(PING)


def test_a_wrong_password(address):
    wrong = replace(address, password="not-the-password")
    with Database(wrong) as database, pytest.raises(CodehopError, match="NEO4J_PASSWORD") as caught:
        database.read(PING)
    assert wrong.password not in f"{caught.value} {wrong}"


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_the_right_and_a_wrong_database(address, scheme):
    address = replace(address, uri=f"{scheme}://{address.uri.partition('://')[2]}")
    with Database(address) as database:
        assert database.read(PING) == database.write(PING) == [{"one": 1}]
    with (
        Database(replace(address, database="absent")) as database,
        pytest.raises(CodehopError, match="no database named 'absent'"),
    ):
        database.read(PING)


def test_a_bookmark_that_the_database_never_reaches_is_given_up(address):
    """A restored database is behind what a running `serve` has seen."""
    with Database(address) as database:
        database.read(PING)
        (bookmark,) = database.last_commit()
        # In PackStream: the database's id, the number of its last transaction, and an empty list.
        packed = base64.b64decode(bookmark.removeprefix("FB:"))
        ahead = "FB:" + base64.b64encode(packed[:19] + b"\xca\x7f\xff\xff\xff\x90").decode()
        database._bookmarks.update_bookmarks([bookmark], [ahead])
        assert database.read(PING) == [{"one": 1}]
        assert ahead not in database.last_commit()


@pytest.mark.parametrize(
    "uri", ["http://127.0.0.1:1", "127.0.0.1", "bolt://127.0.0.1:x", "bolt://me:secret@127.0.0.1:1"]
)
def test_an_address_that_is_not_one(uri):
    with pytest.raises(CodehopError, match="should read like") as caught:
        Database(Address(uri))
    assert "secret" not in str(caught.value)
