"""What can be known of docker/ with no engine: that it agrees with the product."""

import re

import click
import pytest
import yaml
from places import ROOT

from codehop.cli import main
from codehop.server.artifacts import pinned_artifacts
from codehop.settings import Settings
from codehop.sync.config import read_config

DOCKER = ROOT / "docker"
COMPOSE, CRONJOB, DEPLOYMENTS, DOCKERFILE, EXAMPLE = (
    (DOCKER / name).read_text(encoding="utf-8")
    for name in (
        *("compose.yaml", "kubernetes/cronjob.yaml", "kubernetes/services.yaml"),
        *("Dockerfile", ".env.example"),
    )
)
SERVICES = yaml.safe_load(COMPOSE)["services"]
PODS = [
    each["spec"]["template"]["spec"]
    for each in (yaml.safe_load(CRONJOB)["spec"]["jobTemplate"], *yaml.safe_load_all(DEPLOYMENTS))
    if "template" in each["spec"]
]


@pytest.mark.parametrize(
    "words",
    [
        SERVICES["mcp"]["command"],
        SERVICES["sync"]["command"],
        *(pod["containers"][0]["args"] for pod in PODS),
        yaml.safe_load(DOCKERFILE.rpartition("\nCMD ")[2]),
    ],
)
def test_each_command_line_parses(words):
    name, *arguments = words
    assert main.get_command(click.Context(main), name).make_context(name, arguments).params


def test_each_variable_is_a_setting_and_is_in_the_example():
    names = re.findall(r"CODEHOP_(\w+)", COMPOSE + CRONJOB + DEPLOYMENTS + DOCKERFILE)
    assert {name.lower() for name in names} <= Settings.model_fields.keys()
    asked = set(re.findall(r"(?<!\$)\$\{(\w+)", COMPOSE))
    assert asked == set(re.findall(r"^#?(\w+)=", EXAMPLE, re.M))


def test_no_secret_has_a_default_and_nothing_runs_as_root():
    assert set(re.findall(r"\$\{(?:NEO4J_PASSWORD|CODEHOP_WEBHOOK_SECRET)(..)", COMPOSE)) == {":?"}
    assert re.findall(r"^\w+=(.*)", EXAMPLE, re.M) == ["", ""]
    (user,) = {pod["securityContext"]["runAsUser"] for pod in PODS}
    assert user > 0
    assert f"\nUSER {user}:" in DOCKERFILE


def test_neo4j_is_the_tested_version_and_every_service_is_checked():
    version = next(each.version for each in pinned_artifacts() if each.name == "neo4j")
    assert SERVICES["neo4j"]["image"] == f"neo4j:{version}-community"
    assert all("healthcheck" in service for service in SERVICES.values())


def test_the_example_list_is_read(monkeypatch):
    monkeypatch.setenv("GIT_TOKEN", "any")
    assert [each.name for each in read_config(DOCKER / "repositories.example.toml")] == ["shop"]
