"""What the local server is told at each start: its ports, `neo4j.conf` and Java's options."""

import re
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psutil

from codehop.server.browser_guide import login_commands
from codehop_ingest.system.files import write_private

HOST = "127.0.0.1"

_FIXED = {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.https.enabled": "false",
    "dbms.security.auth_enabled": "true",
    "dbms.security.procedures.unrestricted": "gds.*",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    # By default Browser's page, which holds the login, loads scripts and fonts from outside hosts.
    "dbms.security.http_static_content_security_policy_header": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
        "connect-src 'self' ws: wss:; base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
    ),
    "browser.remote_content_hostname_whitelist": HOST,
    # LOAD CSV may read neither files nor addresses.
    "server.directories.import": "import",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    # Otherwise a statement is planned anew for each size of each list and string that it is given.
    "internal.cypher.use_parameter_size": "false",
    # The default keeps a stop waiting for ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    # Frequent checkpoints keep the disk small, and recovery after a crash short.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.checkpoint.interval.time": "30s",
    "db.checkpoint.interval.tx": "100",
    # A full disk tears the transaction that met it, after which Neo4j would never start again.
    "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
}


class Ports(NamedTuple):
    """Where the server listens: Bolt for drivers, HTTP for Browser."""

    bolt: int
    http: int


def write_configuration(folder: Path, plugins: Path) -> None:
    """Write `neo4j.conf`. Its last ports are kept while free, so that clients can reconnect."""
    ports = _free_ports(configured_ports(folder) or Ports(0, 0))
    values = {**_FIXED, "server.directories.plugins": _escaped(plugins.as_posix())}
    values["browser.post_connect_cmd"] = login_commands(f"http://{HOST}:{ports.http}")
    for connector, port in ports._asdict().items():
        values[f"server.{connector}.listen_address"] = f"{HOST}:{port}"
        values[f"server.{connector}.advertised_address"] = f"{HOST}:{port}"
    lines = [f"{name}={value}\n" for name, value in values.items()]
    text = "# codehop writes this file anew at every start.\n" + "".join(lines)
    write_private(folder / "conf" / "neo4j.conf", text.encode("ascii"))


def configured_ports(folder: Path) -> Ports | None:
    """The ports of the latest start, if its configuration is still there."""
    try:
        text = (folder / "conf" / "neo4j.conf").read_text(encoding="latin-1")
    except FileNotFoundError:
        return None
    found = dict(re.findall(r"^server\.(bolt|http)\.listen_address=.*:(\d+)$", text, re.MULTILINE))
    return Ports(int(found["bolt"]), int(found["http"])) if len(found) == 2 else None


def java_options(heap_size: str | None) -> list[str]:
    """The heap defaults to a quarter of the machine's memory, but from 1 to 4 GB."""
    quarter = psutil.virtual_memory().total // 4 // 2**20
    return [
        f"-Xmx{heap_size or f'{min(max(quarter, 1024), 4096)}m'}",
        "-XX:+UseParallelGC",
        # Otherwise loading Neo4j's classes sets off one full collection after another.
        "-XX:MetaspaceSize=256m",
        # With the usual depth of inlining, compiling takes half of a young server's time.
        "-XX:MaxInlineLevel=5",
        "-XX:FreqInlineSize=80",
        "-XX:InlineSmallCode=700",
        # A server that ran out of heap is unsound. Once it is gone, the next command starts one.
        "-XX:+ExitOnOutOfMemoryError",
        # Otherwise the first projection waits while GDS starts four more Javas to inspect this one.
        "-Djol.skipHotspotSAAttach=true",
        "-Dfile.encoding=UTF-8",
        "-Djava.awt.headless=true",
        "-Dio.netty.tryReflectionSetAccessible=true",
        *(
            f"--add-opens=java.base/{package}=ALL-UNNAMED"
            for package in ("java.nio", "java.io", "sun.nio.ch")
        ),
    ]


def _free_ports(preferred: Ports) -> Ports:
    ports = []
    with ExitStack() as held:
        for port in preferred:
            try:
                listener = socket.create_server((HOST, port))
            except (OSError, OverflowError):
                listener = socket.create_server((HOST, 0))
            ports.append(held.enter_context(listener).getsockname()[1])
    return Ports(*ports)


def _escaped(value: str) -> str:
    """Java's properties syntax, in which any UTF-16 unit may be written as `\\uXXXX`."""
    return re.sub(
        r"[^A-Za-z0-9/._:-]",
        lambda match: re.sub("(....)", r"\\u\1", match[0].encode("utf-16-be").hex()),
        value,
    )
