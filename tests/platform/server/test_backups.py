"""Backups that go wrong. Those that need a running server are in test_local_server.py."""

import json
import zipfile

import pytest
from click.testing import CliRunner
from folders import write

from codehop.cli import main
from codehop.server import LocalServer, backup_file, backups
from codehop.settings import load_settings
from codehop_queries.errors import CodehopError


def db(home, *arguments, status=0, **variables):
    env = {"CODEHOP_HOME": str(home), "CODEHOP_HEAP_SIZE": "512m", **variables}
    done = CliRunner().invoke(main, ["db", *map(str, arguments), "--json"], env=env)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


@pytest.fixture
def server(tmp_path):
    local = LocalServer(load_settings(home=tmp_path / "my hôme", heap_size="512m"))
    yield local
    local.stop()


def test_a_backup_that_will_not_open_is_taken_out_again(server, tmp_path, monkeypatch):
    def load(_, folder, *command):
        write(folder, {"data/databases/neo4j/store": "new"})

    def fail(*_, **options):
        raise CodehopError("It ended while starting.")

    monkeypatch.setattr(backups.Runtime, "admin", load)
    monkeypatch.setattr(LocalServer, "start", fail)
    write(server.folder, {"data/databases/neo4j/store": "old"})
    backup_file.pack(write(tmp_path, {"dump": "any"}) / "dump", tmp_path / "b.zip")
    assert "as it was" in db(server.folder.parent, "restore", tmp_path / "b.zip", status=1)["error"]
    assert [file.read_text() for file in server.folder.rglob("store")] == ["old"]


@pytest.mark.parametrize("damage", ["cut", "flipped", "empty", "other archive", "no dump"])
def test_a_damaged_file_is_refused_and_changes_nothing(server, tmp_path, damage):
    file = tmp_path / "b.zip"
    backup_file.pack(write(tmp_path, {"dump": "no dump " * 100}) / "dump", file)
    whole = file.read_bytes()
    versions = {"cut": whole[:500], "flipped": whole.replace(b"no", b"on", 1), "empty": b""}
    file.write_bytes(versions.get(damage, whole))
    if damage == "other archive":
        zipfile.ZipFile(file, "w").close()
    write(server.folder, {"data/databases/neo4j/store": "old"})
    error = db(server.folder.parent, "restore", file, status=2)["error"]
    assert "is damaged" in error
    assert "Nothing was changed" in error
    assert (server.folder / "data/databases/neo4j/store").read_text() == "old"


def test_wrong_requests_say_why(tmp_path):
    taken = write(tmp_path, {"taken": "mine"}) / "taken"
    for words, arguments in {
        "replaces nothing": ("backup", taken),
        "Cannot write": ("backup", tmp_path / "no folder" / "b.zip"),
        "holds no graph": ("backup", tmp_path / "b.zip"),
        "Cannot read": ("restore", tmp_path / "absent.zip"),
        "only the local": ("backup", tmp_path / "b.zip", "--neo4j-uri", "bolt://graph.invalid"),
    }.items():
        assert words in db(tmp_path / "home", *arguments, status=2)["error"]
    assert taken.read_text() == "mine"
