"""The local server's generated password."""

import secrets
import tempfile
from pathlib import Path

from codehop.server.runtime import Runtime
from codehop_ingest.system.files import write_private
from codehop_queries.errors import CodehopError

USER = "neo4j"


def password_file(folder: Path) -> Path:
    """Where the password of the server in `folder` is kept."""
    return folder / "password"


def read_password(folder: Path) -> str | None:
    """The password, or None if its file is missing or empty."""
    try:
        return password_file(folder).read_text("utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None


def ensure_password(folder: Path, runtime: Runtime) -> None:
    """Give a stopped server a new password, if it is new or its password is lost."""
    if read_password(folder) and (folder / "data" / "databases" / "system").is_dir():
        password_file(folder).chmod(0o600)
        return
    _set_logins_aside(folder / "data")
    password = secrets.token_hex(16)
    if said := runtime.admin(folder, "dbms", "set-initial-password", password):
        output = said.replace(password, "***")
        raise CodehopError(
            f"Neo4j's admin tool could not set the first password. It said:\n{output}\n"
            f"Check {runtime.java}, CODEHOP_HEAP_SIZE and the free space in {folder}, and retry."
        )
    write_private(password_file(folder), f"{password}\n".encode())


def _set_logins_aside(data: Path) -> None:
    """Neo4j takes a first password only with a new `system` database. The graph lies apart."""
    if stores := [each for each in data.glob("*/system") if each.is_dir()]:
        aside = Path(tempfile.mkdtemp(dir=data, prefix="old-logins-"))
        for store in stores:
            store.rename(aside / store.parent.name)
