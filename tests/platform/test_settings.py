"""Where settings come from, and what a mistake in them is told."""

import traceback
from pathlib import Path

import platformdirs
import pytest
from places import ROOT

from codehop.env_file import EnvFile
from codehop.settings import Settings, load_settings
from codehop_queries.errors import RequestError


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    for name in ("ENV_FILE", "HOME", "CACHE", "JAVA_HOME", "MAVEN_MIRROR"):
        monkeypatch.delenv(f"CODEHOP_{name}", raising=False)
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_: tmp_path / "config")
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    return Path.cwd() / ".env"


def test_flags_beat_variables_which_beat_the_file(env_file, monkeypatch):
    assert load_settings().neo4j_user == "neo4j"
    env_file.write_text("CODEHOP_NEO4J_USER=file")
    assert load_settings().neo4j_user == "file"
    monkeypatch.setenv("CODEHOP_NEO4J_USER", "variable")
    assert load_settings(neo4j_user=None).neo4j_user == "variable"
    assert load_settings(neo4j_user="flag").neo4j_user == "flag"


def test_a_blank_value_restores_the_default(env_file, monkeypatch):
    default_home = load_settings().home
    env_file.write_text("CODEHOP_NEO4J_URI=bolt://team\nCODEHOP_HOME=\nCODEHOP_JAVA_HOME=")
    monkeypatch.setenv("CODEHOP_NEO4J_URI", " ")
    assert (load_settings().neo4j_uri, load_settings().home) == (None, default_home)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"]
)
def test_the_file_is_read_however_it_was_saved(env_file, encoding, newline):
    lines = [
        "codehop_neo4j_uri = bolt://team:7687  ",
        "# CODEHOP_NEO4J_USER=nobody",
        "OTHER=1",
        "not a setting at all",
        " export CODEHOP_NEO4J_PASSWORD='é #${HOME} '",
    ]
    env_file.write_bytes(newline.join(lines).encode(encoding))
    EnvFile.read(env_file).trust()
    settings = load_settings()
    assert (settings.neo4j_uri, settings.neo4j_user) == ("bolt://team:7687", "neo4j")
    assert settings.neo4j_password.get_secret_value() == "é #${HOME} "


@pytest.mark.parametrize(
    "line", ['CODEHOP_NEO4J_PASSWORD="s3cret', "CODEHOP_NEO4J_PASSWORD: s3cret", "CODEHOP_HOME"]
)
def test_a_broken_line_is_named_but_not_shown(env_file, line):
    env_file.write_text(f"A=1\n\n{line}\n")
    with pytest.raises(RequestError, match="line 3 is not NAME=VALUE") as caught:
        load_settings()
    assert "s3cret" not in str(caught.value)


def test_a_misspelt_name_gets_a_warning(env_file, caplog, monkeypatch):
    env_file.write_text("CODEHOP_NEO4J_URL=bolt://team")
    monkeypatch.setenv("CODEHOP_TEST_HOME", "unrelated")
    assert load_settings().neo4j_uri is None
    assert caplog.messages == [
        "'CODEHOP_NEO4J_URL' is not a setting. Did you mean CODEHOP_NEO4J_URI?"
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("neo4j_uri", "http://team:7474"),
        ("neo4j_uri", "team:7687"),
        ("neo4j_uri", "bolt://team:s3cret"),
        ("neo4j_uri", "bolt://me:s3cret@team"),
        ("maven_mirror", "ftp://me:s3cret@team"),
        ("heap_size", "4"),
        ("heap_size", "1m"),
        ("heap_size", "4g -Dother=1"),
        ("index_memory", "plenty"),
        ("start_timeout", "soon"),
        ("home", __file__),
    ],
)
def test_a_wrong_value_names_its_setting_and_no_secret(name, value):
    with pytest.raises(RequestError, match=f"CODEHOP_{name.upper()} is not valid") as caught:
        load_settings(**{name: value})
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("size", ["1.5g", " 1536M ", "1.5 GB", "1.5GiB"])
def test_a_heap_size_may_be_written_the_usual_ways(size):
    assert load_settings(heap_size=size).heap_size == "1536m"


def test_secrets_are_not_printed():
    settings = load_settings(neo4j_password="s3cret", maven_mirror="https://me:s3cret@team")
    assert "s3cret" not in f"{settings} {settings!r} {settings.model_dump_json()}"


def test_a_named_file_must_exist_and_an_empty_name_reads_none(env_file, monkeypatch):
    env_file.write_text("CODEHOP_NEO4J_URI=bolt://team")
    monkeypatch.setenv("CODEHOP_ENV_FILE", "")
    assert load_settings().neo4j_uri is None
    monkeypatch.setenv("CODEHOP_ENV_FILE", "missing.env")
    with pytest.raises(RequestError, match=r"missing\.env"):
        load_settings()


def test_the_example_file_is_valid_and_every_setting_is_documented(env_file):
    env_file.write_text((ROOT / ".env.example").read_text().replace("#CODEHOP", "CODEHOP"))
    EnvFile.read(env_file).trust()
    assert load_settings().heap_size == "4096m"
    page = (ROOT / "docs" / "settings.md").read_text()
    assert [name for name in Settings.model_fields if f"`CODEHOP_{name.upper()}`" not in page] == []


def test_a_file_that_is_not_text_is_refused(env_file):
    env_file.write_bytes(bytes(range(256)))
    with pytest.raises(RequestError, match="it is not text"):
        load_settings()


def test_a_folder_called_env_is_ignored(env_file):
    env_file.mkdir()
    assert load_settings().neo4j_uri is None
