"""`serve --http`: tokens, the log, the health check, and where it agrees to listen."""

import json
import re
import socket
from pathlib import Path

import anyio
import httpx2
import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families
from served import CALLS, SHOP, arguments_for, http_client, http_server, indexed, text_of

from codehop import CodeGraph
from codehop.cli import main
from codehop.mcp.http import MOST_REQUEST_BYTES
from codehop.mcp.tokens import Keyring
from codehop.settings import load_settings
from codehop_queries.errors import RequestError

pytestmark = pytest.mark.anyio

ADMIN, GUEST = "admin-secret-0123456789", "guest-secret-0123456789"
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def shop(database, tmp_path_factory):
    with indexed(database, tmp_path_factory.mktemp("shop"), SHOP) as name:
        yield name


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("log") / "stderr"


@pytest.fixture(scope="module")
def environment(cli_env, shop, tmp_path_factory):
    tokens = f"admin:{ADMIN};guest:{GUEST}:{shop}"
    home = tmp_path_factory.mktemp("home")
    return cli_env | {"CODEHOP_TOKENS": tokens, "CODEHOP_HOME": str(home)}


@pytest.fixture(scope="module")
def url(environment, log):
    with http_server(environment, log) as served:
        yield served


def post(url, body=PING, **headers):
    headers["Accept"] = "application/json, text/event-stream"
    return httpx2.post(url, json=body, headers=headers, trust_env=False, timeout=120)


def health(url):
    response = httpx2.get(url.replace("/mcp", "/health"), trust_env=False, timeout=120)
    return response.status_code, response.json()


def metrics(url, secret=None):
    """Each sample's value, by its name and its labels' values."""
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    page = httpx2.get(
        url.replace("/mcp", "/metrics"), headers=headers, trust_env=False, timeout=120
    )
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in text_string_to_metric_families(page.raise_for_status().text)
        for sample in family.samples
    }


def token(environment, *arguments):
    done = CliRunner(env=environment).invoke(main, ["token", *arguments], catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done.stdout.strip()


def logged(log):
    return [json.loads(line) for line in log.read_text().splitlines() if line.startswith("{")]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_two_tokens_at_once_each_get_their_own_view(url, shop, mode):
    async def ask(secret):
        async with http_client(url, secret, mode) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert "diff" not in tools["impact"].input_schema["properties"]
            assert ("cypher" in tools) == (secret == ADMIN)
            text = await text_of(client, "cypher", text="RETURN 7", fails=secret == GUEST)
            assert ("limited" if secret == GUEST else "7") in text
            for tool in ("symbol", "impact"):
                assert CALLS[tool][1] in await text_of(client, tool, **arguments_for(tool, shop))

    async with anyio.create_task_group() as group:
        for secret in (ADMIN, GUEST) * 2:
            group.start_soon(ask, secret)


async def test_a_limited_token_has_one_project_and_needs_not_name_it(url, shop):
    async with http_client(url, GUEST) as client:
        assert (await text_of(client, "projects")).startswith("1 project.")
        assert f"Project {shop} " in await text_of(client, "symbol", name="charge")


async def test_no_token_may_have_git_run(url, shop):
    async with http_client(url, ADMIN) as client:
        assert "`patch`" in await text_of(client, "impact", diff="HEAD", project=shop, fails=True)
        text = await text_of(client, "impact", checkout=".", project=shop, fails=True)
        assert "`patch`" in text


@pytest.mark.parametrize("header", [None, "Bearer", f"Bearer {ADMIN}x", f"Basic {ADMIN}", ADMIN])
def test_a_request_without_a_valid_token_is_refused(url, header):
    response = post(f"{url}?token={ADMIN}", **({"Authorization": header} if header else {}))
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


def test_a_token_works_under_any_host_name_but_not_from_a_page_or_past_the_size_limit(url):
    token = {"Authorization": f"bearer {ADMIN}"}
    assert post(url, Host="codehop.example", **token).status_code == 200
    assert post(url, Origin="https://page.example", **token).status_code == 403
    assert post(url, "x" * MOST_REQUEST_BYTES, **token).status_code == 413


async def test_the_log_says_who_called_what_and_holds_no_secret(url, log):
    async with http_client(url, GUEST) as client:
        await text_of(client, "routes")
        await text_of(client, "cypher", text=f"RETURN '{GUEST}'", fails=True)
    post(url, Authorization=f"Bearer {ADMIN}x")
    entries = logged(log)[-3:]
    assert [(each["who"], each.get("tool"), each["outcome"]) for each in entries] == [
        ("guest", "routes", "ok"),
        ("guest", "cypher", "forbidden"),
        (None, None, "unauthorized"),
    ]
    assert {"time", "ms"} <= entries[0].keys()
    assert "secret" not in log.read_text()
    assert health(url) == (200, {"status": "ok"})


async def test_a_token_is_added_expires_and_is_revoked_while_it_serves(url, environment, shop):
    secret = token(environment, "add", "ada", "--project", shop, "--expires", "30d")
    async with http_client(url, secret) as client:
        assert (await text_of(client, "projects")).startswith("1 project.")
    file = Path(environment["CODEHOP_HOME"], "tokens")
    entry = file.read_text()
    file.write_text(re.sub(r"until \d{4}", "until 2000", entry))
    refusal = post(url, Authorization=f"Bearer {secret}")
    assert refusal.status_code == 401
    assert "expired" in refusal.json()["error"]
    file.write_text(entry)
    assert post(url, Authorization=f"Bearer {secret}").status_code == 200
    token(environment, "revoke", "ada")
    assert post(url, Authorization=f"Bearer {secret}").status_code == 401
    assert post(url, Authorization=f"Bearer {ADMIN}").status_code == 200


async def test_metrics_count_calls_and_show_a_token_only_its_projects(
    url, shop, settings, project, tmp_path
):
    (tmp_path / "list.toml").write_text(f'[[repository]]\nname = "{project}"\nurl = "absent"')
    with CodeGraph(settings) as graph:
        assert graph.sync(tmp_path / "list.toml")["failed"] == 1
    before = metrics(url, ADMIN)
    async with http_client(url, GUEST) as client:
        await text_of(client, "cycles")
        await text_of(client, shop, fails=True)
    with pytest.raises(httpx2.HTTPStatusError, match="401"):
        metrics(url)
    whole, limited = metrics(url, ADMIN), metrics(url, GUEST)
    for key in [
        ("codehop_calls_total", "ok", "cycles"),
        ("codehop_calls_total", "wrong_request", "unknown"),
        ("codehop_call_duration_seconds_count", "cycles"),
        ("codehop_unauthorized_requests_total",),
    ]:
        assert whole[key] == before.get(key, 0) + 1
    assert whole["codehop_project_last_sync_success", project] == 0
    assert whole["codehop_neo4j_up",] == 1
    assert [key for key in limited if "project" in key[0]] == [
        ("codehop_project_age_seconds", shop)
    ]


async def test_without_tokens_or_neo4j(cli_env, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
        environment = cli_env | {"CODEHOP_NEO4J_URI": uri, "CODEHOP_HOME": str(tmp_path)}
        with http_server(environment, tmp_path / "log") as url:
            async with http_client(url) as client:
                text = await text_of(client, "projects", fails=True)
            assert health(url) == (503, {"status": "unavailable"})
            assert post(url, Host="rebound.example").status_code == 421
            assert metrics(url)["codehop_neo4j_up",] == 0
            bearer = f"Bearer {token(environment, 'add', 'first')}"
            assert post(url, Host="codehop.example", Authorization=bearer).status_code == 200
            (tmp_path / "tokens").unlink()
            assert post(url).status_code == post(url, Authorization=bearer).status_code == 401
    assert text == "The server cannot reach Neo4j. Repeat the call in a moment."
    assert uri in (tmp_path / "log").read_text()
    assert logged(tmp_path / "log")[0]["who"] == "anonymous"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0"])
def test_it_will_not_listen_beyond_loopback_without_tokens(host, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It would listen."))
    result = CliRunner().invoke(main, ["serve", "--http", "--host", host])
    assert result.exit_code == 2
    assert "CODEHOP_TOKENS" in result.stderr


def test_a_port_in_use_is_a_clear_failure():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--http", "--port", taken.getsockname()[1]])
    assert result.exit_code == 1
    assert "Change --host or --port" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_tokens_as_an_editor_saves_it(tmp_path, encoding):
    text = f"# The team\r\n\r\nadmin:{ADMIN} \r\n guest : {GUEST} : my shop, billing\r\n"
    (tmp_path / "tokens").write_bytes(text.encode(encoding))
    keyring = Keyring(load_settings(tokens_file=tmp_path / "tokens"))
    assert keyring.find(ADMIN.encode()).projects is None
    assert keyring.find(GUEST.encode()).projects == ("my shop", "billing")
    assert keyring.find(b"") is None


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"tokens": ADMIN}, "a name and a colon"),
        ({"tokens": "a:short-secret"}, "16 or more"),
        ({"tokens": f"a:{ADMIN}:"}, "empty project name"),
        ({"tokens": f"a:{ADMIN};b:{ADMIN}"}, "Entry 2 .* repeats"),
        ({"tokens": f"a:{ADMIN};a:{GUEST}"}, "Entry 2 .* repeats"),
        ({"tokens": f"a:{ADMIN}:shop,b:{GUEST}"}, "colon"),
        ({"tokens": ";"}, "holds no token"),
        ({"tokens_file": f"a:{ADMIN}"}, "cannot be read"),
        ({"tokens": f"a:sha256 {'0' * 64} until soon"}, "no date"),
    ],
)
def test_a_wrong_token_is_refused_without_being_repeated(given, cause):
    with pytest.raises(RequestError, match=cause) as refusal:
        Keyring(load_settings(**given))
    assert "-secret" not in str(refusal.value)
