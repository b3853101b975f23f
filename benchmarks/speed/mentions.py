"""Time what mentions add to a question about an indexed project. Run it on an idle machine."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median
from unittest.mock import patch

from measuring import print_header, print_row

from codehop import CodeGraph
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
    print_header("symbol", "question", "added", "to its best time", "client's CPU", "not searched")
    with CodeGraph() as graph:
        questions = {
            "symbol": graph.symbol,
            "trace": partial(graph.trace_path, direction="inbound"),
        }
        for symbol, (name, question) in product(arguments.symbols, questions.items()):
            ask = partial(question, symbol, project=arguments.project)
            unread = sum(each["folded"] == UNREAD for each in ask()["mention_files"])
            runs = [(*timed(ask), *timed_without(ask)) for _ in range(arguments.repeats)]
            clock, cpu, bare_clock, bare_cpu = zip(*runs, strict=True)
            added = (
                median(clock) - median(bare_clock),
                min(clock) - min(bare_clock),
                median(cpu) - median(bare_cpu),
            )
            print_row(f"`{symbol}`", name, *(f"{each * 1000:.0f} ms" for each in added), unread)


def timed(ask: Callable[[], object]) -> tuple[float, float]:
    """The seconds that a question takes, by the clock and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    ask()
    return time.perf_counter() - clock, time.process_time() - cpu


def timed_without(ask: Callable[[], object]) -> tuple[float, float]:
    none = Mentions(mentions=[], mentions_total=0, mention_files=[])
    with patch("codehop_queries.mentions.mentions_of", return_value=none):
        return timed(ask)


if __name__ == "__main__":
    main()
