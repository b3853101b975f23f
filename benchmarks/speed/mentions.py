"""Time what mentions add to a question about an indexed project. Run it on an idle machine."""

import argparse
import time
from statistics import median
from typing import Any
from unittest.mock import patch

from measuring import duration, print_header, print_row

from codehop import CodeGraph
from codehop_queries.mentions import mentions_of
from codehop_queries.model.answers import UNREAD, Mentions

IN_DJANGO = (
    "django.utils.text.capfirst",
    "django.shortcuts.get_object_or_404",
    "django.urls.base.reverse",
    "django.db.models.base.Model.save",
    "django.db.models.query.QuerySet.filter",
    "django.contrib.auth.models.Group.name",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("symbols", nargs="*", default=IN_DJANGO, help="by default, some of Django")
    parser.add_argument("--repeats", type=int, default=20)
    arguments = parser.parse_args()
    print_header("symbol", "time", "of it, the client's CPU", "files", "not searched")
    with CodeGraph() as graph:
        for symbol in arguments.symbols:
            runs = [timed(graph, symbol, arguments.project) for _ in range(arguments.repeats)]
            clock, cpu, answers = zip(*runs, strict=True)
            unread = [each["folded"] == UNREAD for each in answers[-1]["mention_files"]]
            times = map(duration, (median(clock), median(cpu)))
            print_row(f"`{symbol}`", *times, unread.count(False), unread.count(True))


def timed(graph: CodeGraph, symbol: str, project: str) -> tuple[float, float, Mentions]:
    """The seconds, by the clock and of CPU, that `symbol` spends on its mentions."""
    runs = []

    def measured(*given: Any) -> Mentions:
        clock, cpu = time.perf_counter(), time.process_time()
        answer = mentions_of(*given)
        runs.append((time.perf_counter() - clock, time.process_time() - cpu, answer))
        return answer

    with patch("codehop_queries.reports.definition.mentions_of", measured):
        graph.symbol(symbol, project)
    return runs[-1]


if __name__ == "__main__":
    main()
