"""`codehop token`, and what a running server makes of the file. No database is needed."""

import json
import os
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from codehop.cli import main
from codehop.mcp.tokens import Keyring
from codehop.settings import load_settings
from codehop_queries.errors import RequestError

OLD = "an-old-secret-0123456789"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEHOP_TOKENS_FILE", str(tmp_path / "tokens"))
    return tmp_path / "tokens"


def token(*arguments, status=0):
    done = CliRunner().invoke(main, ["token", *arguments], catch_exceptions=False)
    assert done.exit_code == status, done.stderr
    return done.stderr if status else done.stdout.strip()


def test_only_a_digest_is_stored_and_listed(file):
    secret = token("add", "ada", "--project", "shop,my docs", "--project", "x", "--expires", "2w")
    assert secret not in file.read_text() + token("list")
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0
    keyring = Keyring(load_settings())
    found = keyring.find(secret.encode())
    assert (found.name, found.projects) == ("ada", ("shop", "my docs", "x"))
    assert abs(found.expires - datetime.now(UTC) - timedelta(days=14)) < timedelta(hours=1)
    assert keyring.find(found.digest.hex().encode()) is None


@pytest.mark.parametrize(
    ("given", "stored"),
    [("2999-06-30", "2999-06-30T00:00"), ("2999-06-30T10:30+02:00", "2999-06-30T08:30")],
)
def test_an_expiry_may_be_a_date_or_a_time(file, given, stored):
    token("add", "ada", "--expires", given)
    assert json.loads(token("list", "--json"))["tokens"] == [
        {"name": "ada", "projects": None, "expires": f"{stored}:00+00:00", "expired": False}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_was_written_by_hand_keeps_its_lines_and_its_mode(file, encoding):
    file.write_bytes(f"# The team\r\nold:{OLD}:shop\r\n gone : {OLD}2".encode(encoding))
    file.chmod(0o640)
    token("add", "ada")
    token("revoke", "gone")
    assert file.read_text().splitlines()[:-1] == ["# The team", f"old:{OLD}:shop"]
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o640
    assert Keyring(load_settings()).find(OLD.encode()).projects == ("shop",)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "old"], "There is a token named"),
        (["add", "fixed"], "There is a token named"),
        (["add", "a:b"], "letters, digits"),
        (["add", "a", "--project", "x\nb:c"], "cannot name a project"),
        (["add", "a", "--project", ""], "cannot name a project"),
        (["add", "a", "--project", "x:y"], "colon"),
        (["add", "a", "--expires", "30"], "such as 90d"),
        (["add", "a", "--expires", "999999999y"], "such as 90d"),
        (["add", "a", "--expires", "2001-01-01"], "in the future"),
        (["revoke", "fixed"], "restart the server"),
        (["revoke", OLD], "no token of that name"),
    ],
)
def test_a_wrong_request_changes_nothing(file, monkeypatch, arguments, cause):
    monkeypatch.setenv("CODEHOP_TOKENS", f"fixed:{OLD}2")
    file.write_text(f"old:{OLD}")
    said = token(*arguments, status=2)
    assert cause in said
    assert OLD not in said
    assert file.read_text() == f"old:{OLD}"


def test_a_bad_edit_costs_a_running_server_only_that_entry(file, caplog):
    file.write_text(f"old:{OLD}\nother:{OLD}2:shop")
    keyring = Keyring(load_settings())
    file.write_text(f"old:{OLD}\nother:{OLD}2:")
    keyring.refresh()
    keyring.refresh()
    assert keyring.find(OLD.encode()).name == "old"
    assert keyring.find(f"{OLD}2".encode()) is None
    assert caplog.text.count("Entry 2 of CODEHOP_TOKENS_FILE") == 1


def test_revoking_the_last_token_opens_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEHOP_HOME", str(tmp_path / "new"))
    secret = token("add", "ada")
    keyring = Keyring(load_settings())
    token("revoke", "ada")
    keyring.refresh()
    assert (keyring.is_required, keyring.find(secret.encode())) == (True, None)
    with pytest.raises(RequestError, match="holds no token"):
        Keyring(load_settings())
