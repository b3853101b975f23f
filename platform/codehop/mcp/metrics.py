"""Prometheus metrics: this server's calls, and the state of the projects that a caller may see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from codehop.mcp.tools import TOOLS
from codehop_queries.reports.upkeep import Upkeep

_BUCKET_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
_PROJECT_GAUGES = {
    "age_seconds": "The time since the project was last indexed, or found up to date.",
    "last_sync_success": "1 if its latest sync succeeded, and 0 if it failed.",
    "last_sync_timestamp_seconds": "When its latest sync ended.",
    "last_sync_duration_seconds": "How long its latest sync took.",
}


class Metrics:
    """The counts of calls name no project and no caller, so every token may read them."""

    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._calls = Counter(
            "codehop_calls", "Calls of tools.", ["tool", "outcome"], registry=registry
        )
        self._latency = Histogram(
            "codehop_call_duration_seconds",
            "How long calls of tools took.",
            ["tool"],
            buckets=_BUCKET_SECONDS,
            registry=registry,
        )
        self._refused = Counter(
            "codehop_unauthorized_requests", "Requests with no valid token.", registry=registry
        )
        # Prometheus sees no increase in a series that begins at 1.
        for tool in TOOLS:
            for outcome in ("ok", "failed"):
                self._calls.labels(tool, outcome)

    def count(self, entry: Mapping[str, Any]) -> None:
        """Take in one entry of the log of calls."""
        if entry["outcome"] == "unauthorized":
            self._refused.inc()
        else:
            tool = entry["tool"] or "unknown"
            self._calls.labels(tool, entry["outcome"]).inc()
            self._latency.labels(tool).observe(entry["ms"] / 1000)

    def page(self, projects: Sequence[Upkeep] | None, accept: str) -> tuple[bytes, str]:
        """The text and its content type. `projects` is None if Neo4j did not answer."""
        encode, content_type = choose_encoder(accept)
        return encode(_Page(self._registry, projects)), content_type


@dataclass
class _Page(Collector):
    shared: CollectorRegistry
    projects: Sequence[Upkeep] | None

    def collect(self) -> Iterator[Metric]:
        yield from self.shared.collect()
        is_up = self.projects is not None
        yield GaugeMetricFamily("codehop_neo4j_up", "1 if Neo4j answers.", value=is_up)
        for field, about in _PROJECT_GAUGES.items():
            gauge = GaugeMetricFamily(f"codehop_project_{field}", about, labels=["project"])
            for project in self.projects or ():
                if isinstance(value := project.get(field), int | float):
                    gauge.add_metric([project["name"]], value)
            yield gauge
