"""Reads from the server's logs why it ended."""

from pathlib import Path

from codehop.server.process import console_log


def debug_log(folder: Path) -> Path:
    """Neo4j's full log."""
    return folder / "logs" / "debug.log"


def last_words(folder: Path) -> str:
    """The last lines since the latest launch, without stack frames."""
    lines = [line for line in _console(folder).splitlines() if line[:1].strip()]
    return "\n".join(f"  {line[:400]}" for line in lines[-6:]) or "  nothing"


def port_was_taken(folder: Path) -> bool:
    """Whether the latest launch found one of its ports in use."""
    return "already in use" in _console(folder)


def _console(folder: Path) -> str:
    try:
        return console_log(folder).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""
