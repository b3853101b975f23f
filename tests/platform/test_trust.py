"""What a cloned or unpacked repository cannot make codehop run, contact or read."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner
from folders import git, repository, write
from places import DOCS

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop.env_file import HARMLESS
from codehop.settings import Settings, load_settings
from codehop_ingest.changes.diff import Checkout, changes_since
from codehop_ingest.discover import discover

GUARDED = sorted(Settings.model_fields.keys() - HARMLESS)
ENDPOINT = "CODEHOP_EMBEDDING_MODEL=m\nCODEHOP_EMBEDDING_URL=https://embed.invalid/v1\n"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    for name in ("ENV_FILE", "HOME", "CACHE", "JAVA_HOME", "MAVEN_MIRROR", "EMBED"):
        monkeypatch.delenv(f"CODEHOP_{name}", raising=False)
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_: tmp_path / "config")
    monkeypatch.chdir(write(tmp_path / "a clone", "a.py"))
    return Path.cwd() / ".env"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize("name", GUARDED)
def test_an_untrusted_file_may_hold_only_harmless_settings(env_file, name):
    env_file.write_text(f"export codehop_{name} = s3cret")
    with pytest.raises(RequestError, match=f"may not set CODEHOP_{name.upper()}\\.") as refusal:
        CodeGraph()
    assert "s3cret" not in str(refusal.value)
    assert sorted(os.listdir()) == [".env", "a.py"]


def test_the_harmless_settings_are_those_that_the_docs_list():
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    listed = page.partition("it may set only these:")[2].partition("Any other")[0]
    assert {name.lower() for name in re.findall(r"CODEHOP_(\w+)", listed)} == HARMLESS
    assert Settings.model_fields.keys() >= HARMLESS


@pytest.mark.parametrize("command", [["index", "."], ["serve"], ["serve", "--http"], ["projects"]])
def test_a_command_stops_and_gives_the_command_that_trusts(env_file, command):
    env_file.write_text(ENDPOINT)
    refused = run(*command)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "CODEHOP_EMBEDDING_URL" in refused.stderr
    assert run(*shlex.split(re.search("run: codehop (.*)", refused.stderr)[1])).exit_code == 0
    assert load_settings().embedding_url == "https://embed.invalid/v1"


def test_an_edit_or_revoking_ends_the_trust(env_file):
    env_file.write_text(ENDPOINT)
    run("trust")
    env_file.write_text(ENDPOINT.replace("embed.", "other."))
    with pytest.raises(RequestError, match="has changed since"):
        load_settings()
    run("trust", ".")
    assert "other" in load_settings().embedding_url
    assert "no longer" in run("trust", "--revoke").stdout
    with pytest.raises(RequestError, match="is not trusted"):
        load_settings()
    assert "was not trusted" in run("trust", "--revoke").stdout
    assert run("trust", "missing.env").exit_code == 2


@pytest.mark.parametrize("bring", [shutil.copy, os.symlink])
def test_trust_does_not_travel_to_another_folder(env_file, tmp_path, bring):
    own = write(tmp_path / "own", {".env": "CODEHOP_JAVA_HOME=tools"}) / ".env"
    run("trust", str(own))
    bring(own, env_file)
    with pytest.raises(RequestError, match="is not trusted"):
        load_settings()


def test_only_the_environment_can_name_a_trusted_file(env_file, monkeypatch):
    env_file.write_text("CODEHOP_ENV_FILE=.env\nCODEHOP_JAVA_HOME=tools")
    with pytest.raises(RequestError, match="may not set CODEHOP_JAVA_HOME"):
        load_settings()
    monkeypatch.setenv("CODEHOP_ENV_FILE", ".env")
    assert load_settings().java_home == env_file.parent / "tools"


def test_what_has_no_effect_needs_no_trust(env_file, tmp_path):
    own = 'DATABASE_URL=postgres://db\nnot a line\nTOOL=/opt/codehop_x "y\nKEY="open\n'
    env_file.write_text("CODEHOP_HOME=\nCODEHOP_NEO4J_URI=bolt://a\nCODEHOP_EMBED=no\n" + own)
    settings = load_settings(neo4j_uri="bolt://mine")
    assert (settings.neo4j_uri, settings.embed) == ("bolt://mine", False)
    env_file.write_text(own)
    assert load_settings().embed
    assert not (tmp_path / "config").exists()


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("NEO4J_URI", "neo4j+s://team:7687", "neo4j+s://team:7687"),
        ("NEO4J_PASSWORD", "s3cret", "(hidden)"),
        ("TOKENS", "me:s3cret", "(hidden)"),
        ("MAVEN_MIRROR", "https://me:s3cret@host/maven", "https://host/..."),
        ("PLANNER_URL", "https://host/s3cret?key=s3cret", "https://host/..."),
        ("EMBEDDING_URL", "https://real/@feigned", "(hidden)"),
        ("PLANNER_MCP", "./planner --key s3cret", "./planner (arguments hidden)"),
        ("EMBEDDING_MODEL", "a/model", "a/model"),
    ],
)
def test_trusting_shows_the_settings_and_no_secret(env_file, name, value, shown):
    env_file.write_text(f"CODEHOP_{name}='{value}'\nCODEHOP_PASWORD=s3cret\nOTHER=s3cret\n")
    text = run("trust").stdout
    assert f"  CODEHOP_{name}={shown}\n" in text and "s3cret" not in text
    assert json.loads(run("trust", "--json").stdout)["settings"] == {f"CODEHOP_{name}": shown}


def test_no_program_that_an_archive_names_is_run(cli_env, project, tmp_path):
    """The repository also holds a submodule, a bare repository, `git` and Python modules."""
    ran = tmp_path / "ran"
    script = f"#!/bin/sh\ntouch '{ran}'\n"
    root = repository(tmp_path / "shop", "a.py", {".gitattributes": "* filter=f diff=f\n"})
    git(root, "submodule", "add", "-q", str(repository(tmp_path / "lib", "b.py")), "lib")
    git(root, "commit", "-qm", "add")
    git(root, "clone", "-q", "--bare", ".", "bare")
    git(root / "bare", "config", "core.bare", "false")
    git(root / "bare", "config", "core.worktree", "..")
    edit = "def f():\n    return 1\n"
    write(root, {"a.py": edit, "lib/b.py": edit, "lib/.gitattributes": "* filter=f diff=f\n"})
    write(root, {"git": script, "hooks/post-index-change": script, "bare/c.py": edit})
    modules = ["click", "msgspec", "typing", "sitecustomize", "codehop", "codehop_ingest"]
    write(root, {f"{module}.py": f"open({str(ran)!r}, 'w')\n" for module in modules})
    for program in ("git", "hooks/post-index-change"):
        (root / program).chmod(0o755)
    keys = "core.fsmonitor core.pager core.sshCommand core.alternateRefsCommand gpg.program"
    keys += " filter.f.clean filter.f.process diff.f.textconv diff.f.command diff.external"
    for folder in (root, root / "lib", root / "bare"):
        git(folder, "config", "core.hooksPath", str(root / "hooks"))
        for key in keys.split():
            git(folder, "config", key, str(root / "git"))

    def codehop(*arguments):
        program = os.path.join(sysconfig.get_path("scripts"), "codehop")
        command = [program, *arguments, "--project", project]
        environment = cli_env | {"PATH": f".{os.pathsep}{os.environ['PATH']}"}
        return subprocess.check_output(command, cwd=root, env=environment, text=True)

    codehop("index", ".")
    assert "lib/b.py" in codehop("impact", "--diff", "HEAD")
    discover(root / "bare")
    changes_since(Checkout(root / "bare"), "HEAD")
    assert not ran.exists()


@pytest.mark.parametrize("way", ["gitdir", "symlink", "commondir", "objects", "work tree"])
def test_an_archive_cannot_borrow_another_folders_history(tmp_path, way):
    private, root = repository(tmp_path / "private", "a.py"), write(tmp_path / "archive", "a.py")
    git(private, "worktree", "add", "-q", "../second")
    if way == "gitdir":
        write(root, {".git": "gitdir: ../private/.git\n"})
    elif way == "symlink":
        (root / ".git").symlink_to(private / ".git")
    elif way == "commondir":
        head = (private / ".git/HEAD").read_text()
        write(root, {".git/commondir": "../../private/.git\n", ".git/HEAD": head})
    elif way == "objects":
        shutil.copytree(private / ".git", root / ".git", ignore=shutil.ignore_patterns("objects"))
        (root / ".git/objects").symlink_to(private / ".git/objects")
    else:
        shutil.copy(tmp_path / "second/.git", root)
    found = discover(root)
    assert (found.commit, [each.path for each in found.sources]) == (None, ["a.py"])
    assert "repository of another folder" in found.warnings[0]


def test_gits_own_ways_to_keep_a_repository_elsewhere_are_read(tmp_path):
    first = repository(tmp_path / "first", "a.py")
    git(first, "worktree", "add", "-q", "../second")
    git(first, "worktree", "add", "-q", "../third")
    (tmp_path / "third").rename(tmp_path / "moved")
    git(tmp_path, "clone", "-q", "--separate-git-dir=apart.git", "first", "apart")
    for name in ("second", "moved", "apart"):
        assert discover(tmp_path / name).commit == git(first, "rev-parse", "HEAD")
