"""The MCP server's `CodeGraph`. It connects in the background, so that no handshake waits."""

import logging
import threading
import time
from typing import Literal

from codehop.facade import CodeGraph
from codehop.settings import Settings
from codehop_queries.errors import CodehopError

Health = Literal["ok", "starting", "unavailable"]

# Clients commonly give up on a call after a minute, and then tell the agent nothing useful.
_PATIENCE_SECONDS = 45.0
_HEALTH_SECONDS = 1.0

_log = logging.getLogger(__name__)


class StillStarting(CodehopError):
    """Neo4j is being fetched or started."""


class Backend:
    """Holds the graph that all callers share, and reports whether Neo4j is up."""

    def __init__(self, settings: Settings) -> None:
        self.graph = CodeGraph(settings, progress=self._note_stage)
        self._stage = "connecting"
        self._started = threading.Event()
        self._health: Health = "starting"
        self._checked = 0.0
        # A daemon, so that a client which hangs up does not wait for a download.
        threading.Thread(target=self._start, daemon=True).start()

    def wait(self) -> None:
        """Return once the first attempt to connect has ended. If it failed, a call tries again."""
        if not self._started.wait(_PATIENCE_SECONDS):
            raise StillStarting(
                f"Neo4j is still starting ({self._stage}). Repeat the call in a moment."
            )

    def health(self) -> Health:
        """Whether Neo4j answers. Anyone may ask, so it is asked at most once a second."""
        if self._started.is_set() and time.monotonic() - self._checked > _HEALTH_SECONDS:
            self._check()
        return self._health

    def _start(self) -> None:
        try:
            self._check()
        finally:
            self._started.set()

    def _check(self) -> None:
        try:
            self.graph.projects()
        except CodehopError as error:
            if self._health != "unavailable":
                _log.warning("%s", error)
            self._health = "unavailable"
        else:
            self._health = "ok"
        self._checked = time.monotonic()

    def _note_stage(self, stage: str, done: int, total: int | None) -> None:
        self._stage = stage
