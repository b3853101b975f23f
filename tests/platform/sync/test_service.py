"""A `sync` that stays running: its schedule, its webhooks, and the two together."""

import base64
import hmac
import json
from contextlib import closing
from urllib.parse import urlencode

import httpx2
import pytest
from click.testing import CliRunner
from folders import commit, git, repository, write
from pydantic import SecretStr
from starlette.testclient import TestClient
from syncing import config

from codehop.cli import main
from codehop.sync import schedule as timing
from codehop.sync import webhooks
from codehop.sync.config import read_config
from codehop.sync.schedule import Schedule
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.leases import holding

SECRET, SIGNING_KEY = "a shared secret", b"k" * 32
SIGNING_TOKEN = "whsec_" + base64.b64encode(SIGNING_KEY).decode()
INTERVAL = 1000


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def schedule(tmp_path, clock):
    """One whose repositories have all just been synced."""
    file = config(
        tmp_path / "list.toml",
        {"url": "https://bot:${TOKEN}@github.com/Team/Shop.git"},
        {"name": "stable", "url": "git@github.com:team/shop", "branch": "v1"},
        {"url": "ssh://git@alias:2222/group/sub/billing.git"},
        {"path": "team/tools"},
    )
    made = Schedule(INTERVAL, clock)
    made.configure(read_config(file))
    assert taken(made) == ["Shop", "stable", "billing", "tools"]
    return made


@pytest.fixture
def post(schedule):
    client = TestClient(webhooks.application([SECRET, SIGNING_TOKEN], schedule))
    return lambda body, headers: client.post("/webhook", content=body, headers=headers)


def taken(schedule):
    return [each.name for each in iter(schedule.take, None)]


def push(schedule, name):
    schedule.wake(lambda each: each.name == name)


def signed(body, event="push", secret=SECRET):
    digest = hmac.digest(secret.encode(), body, "sha256").hex()
    return body, {"X-Hub-Signature-256": f"sha256={digest}", "X-GitHub-Event": event}


def github(path="team/shop", ref="refs/heads/main", **more):
    about = {"clone_url": f"https://github.com/{path}.git", "default_branch": "main"} | more
    return json.dumps({"ref": ref, "repository": about}).encode()


def gitlab(kind="push"):
    project = {
        "git_http_url": "https://gitlab.example.com/group/sub/billing.git",
        "path_with_namespace": "group/sub/billing",
        "default_branch": "trunk",
    }
    return json.dumps({"object_kind": kind, "ref": "refs/heads/trunk", "project": project}).encode()


def signed_by_gitlab(body):
    digest = base64.b64encode(hmac.digest(SIGNING_KEY, b"7.99." + body, "sha256")).decode()
    headers = {"id": "7", "timestamp": "99", "signature": f"v1,other v1,{digest}"}
    return body, {f"webhook-{name}": value for name, value in headers.items()}


@pytest.mark.parametrize(
    ("request_", "woken"),
    [
        (signed(github()), ["Shop"]),
        (signed(urlencode({"payload": github()}).encode()), ["Shop"]),
        (signed(github(ref="refs/heads/v1")), ["stable"]),
        (signed(github(ref="refs/tags/v1")), ["stable"]),
        (signed(github(default_branch=None, ref="refs/heads/any")), ["Shop"]),
        ((gitlab(), {"X-Gitlab-Token": SECRET}), ["billing"]),
        (signed_by_gitlab(gitlab()), ["billing"]),
        (signed(github(ref="refs/heads/feature")), []),
        (signed(github("fork/shop", full_name="fork/shop")), []),
        (signed(github("am/shop", full_name="am/shop")), []),
        (signed(github("team/tools", full_name="team/tools")), []),
        (signed(github(), event="ping"), []),
        ((gitlab("merge_request"), {"X-Gitlab-Token": SECRET}), []),
        (signed(b'{"ref": "x", "repository": [1], "project": {"url": 1}}'), []),
    ],
)
def test_a_push_wakes_only_what_the_config_lists(post, schedule, clock, request_, woken):
    response = post(*request_)
    assert (response.status_code, response.json()) == (202 if woken else 200, {"woken": woken})
    clock.now += timing.QUIET_SECONDS
    assert taken(schedule) == woken


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ((github(), {}), 401),
        (signed(github(), secret="another"), 401),
        ((github() + b" ", signed(github())[1]), 401),
        ((gitlab(), {"X-Gitlab-Token": ""}), 401),
        ((gitlab(), {"X-Gitlab-Token": "é".encode()}), 401),
        ((gitlab() + b" ", signed_by_gitlab(gitlab())[1]), 401),
        (signed(b"[]"), 400),
        (signed(b"payload=\xff"), 400),
        (signed(b"[" * 5000), 400),
        (signed(github() + b" " * 10_000), 413),
    ],
)
def test_a_bad_request_wakes_nothing(post, schedule, clock, monkeypatch, request_, status):
    monkeypatch.setattr(webhooks, "MOST_PAYLOAD_BYTES", 10_000)
    assert post(*request_).status_code == status
    clock.now += timing.LONGEST_BURST_SECONDS
    assert taken(schedule) == []


def test_a_burst_makes_one_update_and_an_endless_one_does_not_put_it_off(schedule, clock):
    updates = []
    for clock.now in range(200):
        if clock.now < 10 or 100 <= clock.now < 170:
            push(schedule, "Shop")
        updates += [clock.now for _ in taken(schedule)]
    assert updates == [14, 160, 174]


def test_a_push_goes_first_and_is_not_lost_during_an_update(schedule, clock):
    clock.now = INTERVAL
    push(schedule, "billing")
    clock.now += timing.QUIET_SECONDS
    assert schedule.take().name == "billing"
    push(schedule, "billing")
    schedule.note_end("billing", succeeded=True)
    clock.now += timing.QUIET_SECONDS
    assert taken(schedule) == ["billing", "Shop", "stable", "tools"]


def test_a_failure_is_tried_again_soon_and_then_less_often(schedule, clock):
    tries = []
    schedule.note_end("Shop", succeeded=False)
    for clock.now in range(3000):
        if "Shop" in taken(schedule):
            tries.append(clock.now)
            schedule.note_end("Shop", succeeded=False)
    assert tries == [30, 90, 210, 450, 930, 1890, 2890]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--webhook"], "CODEHOP_WEBHOOK_SECRET"),
        (["--interval", "often"], "such as 30s"),
        (["--interval", "0"], "from a second"),
        (["--port", "1"], "add --webhook"),
    ],
)
def test_wrong_options_are_refused_before_any_work(tmp_path, options, cause):
    file = config(tmp_path / "list.toml", {"url": "shop"})
    done = CliRunner().invoke(main, ["sync", str(file), *options])
    assert done.exit_code == 2
    assert cause in done.stderr


def test_it_follows_pushes_and_its_config(worker, database, name, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(timing, "QUIET_SECONDS", 0)
    monkeypatch.setattr(timing, "_HELD_SECONDS", 0.1)
    graph, shop, broken = worker(webhook_secret=SecretStr(f"old; {SECRET}")), name(), name()
    remote = repository(tmp_path / "remote", "a.py")
    tables = [{"name": broken, "url": "absent"}, {"name": shop, "url": remote.as_uri()}]
    file, urls = config(tmp_path / "list.toml", *tables), []
    results = graph.keep_synced(file, webhook=("127.0.0.1", 0), on_listening=urls.append)

    def following():
        return next((each["name"], each["status"]) for each in results)

    ensure_indexes(database)
    with closing(results):
        with holding(database, f"index:{broken}", 600):
            assert following() == (shop, "updated")
        assert following() == (broken, "failed")
        kept = {each["name"]: each["last_sync_success"] for each in graph.upkeep()}
        assert (kept[shop], kept[broken]) == (True, False)

        config(file, tables[1])
        tip = commit(write(remote, "b.py"))
        ref = git(remote, "symbolic-ref", "HEAD")
        body, headers = signed(github(ref=ref, default_branch=None, url=str(remote)))
        for _ in range(3):
            assert httpx2.post(urls[0], content=body, headers=headers, trust_env=False).is_success
        assert next(results)["index"]["commit"] == tip

        config(file, tables[1], {"name": broken, "url": "remote"})
        assert following() == (broken, "updated")

        file.write_text("[[repository")
        httpx2.post(urls[0], content=body, headers=headers, trust_env=False)
        assert {following(), following()} == {(shop, "unchanged"), (broken, "unchanged")}
        assert "The earlier list stays in use" in caplog.text
