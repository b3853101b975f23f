"""Score search on Django 5.1.4: recall at 10 by words, by vectors and by both.

It indexes and embeds the folder as a project of its own, on the server that the settings name, and
prints a Markdown table. It fails if hybrid search is under the target or does not beat each half.
"""

import argparse
import re
import statistics
import sys
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

from codehop import CodeGraph
from codehop.cli.progress import show_progress
from codehop_queries.model.words import split_words

SETS = ("tuning", "held_out")
MODES = ("words", "vectors", "hybrid")
TOP = 10
TARGET = 0.75
LITTLE_WORDS = {"a", "and", "for", "from", "has", "in", "of", "on", "or", "to", "with"}


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return [re.split(r"::|\.", answer)[-1] for answer in self.answers]

    def gives_a_name(self) -> bool:
        """Whether it holds an answer's name, as an identifier or as words in a row."""
        spoken = f" {' '.join(split_words(self.text))} "
        return any(f" {' '.join(split_words(name))} " in spoken for name in self.names)

    def shares_a_word(self) -> bool:
        """Whether any word of an answer's name is in it, in the singular or the plural."""
        named = {word for name in self.names for word in split_words(name)} - LITTLE_WORDS
        asked = {word.removesuffix("s") for word in split_words(self.text)}
        return any(word.removesuffix("s") in asked for word in named)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("folder", type=Path, nargs="?", help="Django 5.1.4's source")
    source.add_argument("--project", help="score a project that is indexed and embedded already")
    parser.add_argument("--set", choices=SETS, action="append", help="default: both")
    parser.add_argument("--misses", action="store_true", help="list what hybrid search missed")
    arguments = parser.parse_args()

    with show_progress() as progress, CodeGraph(progress=progress) as graph:
        project = arguments.project or f"benchmark-{uuid.uuid4().hex[:8]}"
        if arguments.folder:
            graph.index(arguments.folder, project, embed=False)
        try:
            if arguments.folder:
                embed(graph, project)
            print("| questions | count | " + " | ".join(MODES) + " |\n" + "| --- " * 5 + "|")
            met = [score(graph, project, name, arguments.misses) for name in arguments.set or SETS]
        finally:
            if arguments.folder:
                graph.remove(project)
    if not all(met):
        sys.exit(f"Hybrid search must reach {TARGET} and beat both halves.")


def embed(graph: CodeGraph, project: str) -> None:
    start = time.perf_counter()
    done = graph.embed(project)
    seconds = time.perf_counter() - start
    print(f"{done['stored']:,} vectors, {done['computed']:,} computed, in {seconds:.0f} s.\n")


def score(graph: CodeGraph, project: str, name: str, show_misses: bool) -> bool:
    questions = read_questions(graph, project, name)
    found, milliseconds = {}, {}
    for mode in MODES:
        results = [ask(graph, project, question, mode) for question in questions]
        found[mode] = {q for q, (hit, _) in zip(questions, results, strict=True) if hit}
        milliseconds[mode] = 1000 * statistics.median(seconds for _, seconds in results)

    hardest = [question for question in questions if not question.shares_a_word()]
    for title, group in ((name, questions), (f"{name}, no word of the name", hardest)):
        recalls = [f"{len(found[mode].intersection(group)) / len(group):.2f}" for mode in MODES]
        print(f"| {title} | {len(group)} | {' | '.join(recalls)} |")
    print(f"| {name}, median ms | | {' | '.join(f'{milliseconds[m]:.0f}' for m in MODES)} |")
    for question in questions:
        if show_misses and question not in found["hybrid"]:
            print(f"Missed: {question.text} ({question.answers[0]})", file=sys.stderr)
    words, vectors, hybrid = (len(found[mode]) for mode in MODES)
    return hybrid >= TARGET * len(questions) and hybrid > max(words, vectors)


def read_questions(graph: CodeGraph, project: str, name: str) -> list[Question]:
    lines = Path(__file__).with_name(f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    questions = [Question(text, tuple(answers)) for text, *answers in rows]
    if named := [question.text for question in questions if question.gives_a_name()]:
        sys.exit(f"These questions give away a name: {named}")
    answers = sorted({answer for question in questions for answer in question.answers})
    lookup = "MATCH (n:Code {project: $project}) WHERE n.id IN $ids RETURN n.id"
    known = {id for (id,) in graph.cypher(lookup, {"ids": answers}, project=project)["rows"]}
    if unknown := set(answers) - known:
        sys.exit(f"The project is not Django 5.1.4: it lacks {min(unknown)}.")
    return questions


def ask(graph: CodeGraph, project: str, question: Question, mode: str) -> tuple[bool, float]:
    """Whether an answer is among the first matches, and the seconds that the search took."""
    start = time.perf_counter()
    result = graph.search(question.text, project, mode=mode, limit=TOP)
    seconds = time.perf_counter() - start
    if result["notes"]:
        sys.exit(" ".join(result["notes"]))
    return any(node["id"] in question.answers for node in result["nodes"]), seconds


if __name__ == "__main__":
    main()
