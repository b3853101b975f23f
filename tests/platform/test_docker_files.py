"""What can be known of docker/ with no engine: that it agrees with the product."""

import os
import re
import subprocess
import sys

import click
import pytest
import yaml
from folders import write
from places import ROOT

from codehop.cli import main
from codehop.server.artifacts import pinned_artifacts
from codehop.settings import Settings
from codehop.sync.config import read_config

DOCKER = ROOT / "docker"
COMPOSE, CRONJOB, DOCKERFILE, EXAMPLE = (
    (DOCKER / name).read_text(encoding="utf-8")
    for name in ("compose.yaml", "kubernetes/cronjob.yaml", "Dockerfile", ".env.example")
)
SERVICES = yaml.safe_load(COMPOSE)["services"]
POD = yaml.safe_load(CRONJOB)["spec"]["jobTemplate"]["spec"]["template"]["spec"]


@pytest.mark.parametrize(
    "words",
    [
        SERVICES["mcp"]["command"],
        ["sync", *SERVICES["sync"]["command"]],
        POD["containers"][0]["args"],
        yaml.safe_load(DOCKERFILE.rpartition("\nCMD ")[2]),
    ],
)
def test_each_command_line_parses(words):
    name, *arguments = words
    assert main.get_command(click.Context(main), name).make_context(name, arguments).params


def test_each_variable_is_a_setting_and_is_in_the_example():
    names = re.findall(r"CODEHOP_(\w+)", COMPOSE + CRONJOB + DOCKERFILE)
    assert {name.lower() for name in names} <= Settings.model_fields.keys()
    asked = set(re.findall(r"(?<!\$)\$\{(\w+)", COMPOSE))
    assert asked == set(re.findall(r"^#?(\w+)=", EXAMPLE, re.M))


def test_no_secret_has_a_default_and_nothing_runs_as_root():
    assert set(re.findall(r"\$\{(?:NEO4J_PASSWORD|CODEHOP_TOKENS)(..)", COMPOSE)) == {":?"}
    assert re.findall(r"^\w+=(.*)", EXAMPLE, re.M) == ["", ""]
    user = POD["securityContext"]["runAsUser"]
    assert user > 0
    assert f"\nUSER {user}:" in DOCKERFILE


def test_neo4j_is_the_tested_version_and_every_service_is_checked():
    version = next(each.version for each in pinned_artifacts() if each.name == "neo4j")
    assert SERVICES["neo4j"]["image"] == f"neo4j:{version}-community"
    assert all("healthcheck" in service for service in SERVICES.values())


def test_the_example_list_is_read(monkeypatch):
    monkeypatch.setenv("GIT_TOKEN", "any")
    assert [each.name for each in read_config(DOCKER / "repositories.example.toml")] == ["shop"]


@pytest.mark.skipif(sys.platform != "linux", reason="the script is for a Linux image")
@pytest.mark.parametrize(("status", "at", "seconds"), [(0, "02:00", 3600), (1, "01:00", 86400)])
def test_the_nightly_script_marks_a_failure_and_sleeps_until_its_hour(
    tmp_path, status, at, seconds
):
    programs = {
        "codehop": f'echo "$@"; exit {status}',
        "sleep": 'echo "$@"; exit 1',
        "date": 'if [ "$2" = +%s ]; then echo 867600; else /bin/date "$@"; fi',  # 01:00
    }
    for name, text in programs.items():
        (write(tmp_path, {name: f"#!/bin/sh\n{text}\n"}) / name).chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "SYNC_AT": at}
    command = ["sh", DOCKER / "nightly.sh", "list.toml"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["sync list.toml", str(seconds)]
    assert (tmp_path / "sync-failed").exists() == bool(status)
