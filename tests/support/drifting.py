"""A project that takes random edits, and a check of all its stored states against the rules."""

import re

from folders import write

from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_queries import guard
from codehop_queries.impact.builder import StateGraphBuilder
from codehop_queries.impact.outline import read_outline
from codehop_queries.impact.state_graph import FACETS
from codehop_queries.impact.states import Facet
from codehop_queries.impact.stored import LoadedProject

# `«a¦b»` is a choice, which is made alike wherever it stands. An empty file is left out.
CHOICES = {
    "go.mod": "module example.invalid/m\n",
    "kind/kind.go": """\
package kind
«¦
»«type Row struct{}¦»
type Sizer interface{ Size() int }
const (
	«Small = iota¦Tiny = iota
	Small»
	Large
)
func Measure(s Sizer) int { return s.Size() }
""",
    "kind/row.go": "package kind\n«¦type Row struct{ n int }»\n",
    "kind/size.go": """\
package kind
func (r Row) «Size¦Width»() int { return Large }
func (r Row) String() string { return "" }
""",
    "kind/more.go": "«¦package kind\nfunc init() { Measure(Row{}) }»",
    "kind/kind_test.go": """\
package kind
import ("os/exec"; "testing")
func TestSize(t *testing.T) { Measure(Row{}) }
func TestRun(t *testing.T) { «exec.Command("m")¦» }
«¦func TestMain(m *testing.M) {}»
""",
    "kind/cmd/main.go": "package main\nfunc main() {}\n",
    "shop/__init__.py": "«#¦from shop import base¦»",
    "shop/base.py": """\
«¦
¦

»«HOOKS = []¦def HOOKS(): ...¦class HOOKS: ...»
def «tax¦levy»(): ...
«def spare(): ...¦¦spare = 1»
class Base:
    «size = 1¦def size(self): ...¦pass»
    «def total(self): ...¦def sum(self): ...»
    def label(self): ...
class Other:
    def total(self): ...
""",
    "shop/middle.py": """\
import json
from shop.base import Base, Other
class Middle«(Base)¦(Other)¦(Base, Other)¦¦(json.JSONEncoder)»:
    «def label(self): ...¦pass»
""",
    "shop/leaf.py": """\
from shop.base import «tax¦levy»
from shop.middle import Middle
class Leaf(Middle):
    size = 2
    def total(self): «tax¦levy»()
    def label(self): self.default(1)
    def default(self, value): ...
    def __eq__(self, other): ...
    def flush(self): ...
""",
    "shop/small.py": "from shop.middle import Middle\nclass Small(Middle):\n    size = 3\n",
    "shop/mixin.py": """\
class Mixin:
    def label(self): ...
    def total(self): ...
""",
    "shop/both.py": """«¦from shop.base import Base
from shop.mixin import Mixin
class Both(Mixin, Base): ...»""",
    "shop/uses.py": """\
from shop.base import Base, spare
def price(thing: Base): return thing.total() + thing.size
def exact(): Base().label()
def idle(): spare()
""",
    "shop/guess.py": """\
import importlib, json
def guess(thing): «thing.total()¦thing.flush()¦json.JSONEncoder().default(1)¦pass»
def «load¦fetch»(name): «importlib.import_module(name)¦importlib.import_module(name).export()¦...»
""",
    "shop/hooks.py": "from shop.base import HOOKS\ndef hook(): ...\nHOOKS.append(hook)\n",
    "shop/tool.py": """\
from shop.base import Base
def show(): [Base()].pop().total()
«¦def first(): ...»
«if __name__ == "__main__":¦if show:»
    Base().total()
    show.total()
""",
    "shop/plugins/csv.py": "def export(): ...\n",
    "shop/plugins/pdf.py": "«¦from shop.plugins import csv¦def export(): ...»",
    "shop/migrations/0001_first.py": "def upgrade(): ...\n",
    "shop/web.py": """\
from flask import Flask
app = Flask(__name__)
@app.route("/a")
def a(): ...
@app.route("«/b¦/c»")
def b(): ...
@app.before_request
def check(): ...
""",
    "shop/tests/conftest.py": "«¦def pytest_configure(): ...¦import shop.hooks»",
    "shop/tests/base.py": """\
import unittest
from shop.leaf import Leaf
class Checks«(unittest.TestCase)¦»:
    def «test_total¦test_sum¦total»(self): Leaf().total()
    «def setUp(self): ...¦»
""",
    "shop/tests/test_middle.py": """\
import unittest
from shop.tests.base import Checks
class Middle(«Checks, ¦»unittest.TestCase):
    «pass¦test_total = None¦def test_total(self): ...»
""",
    "shop/tests/test_leaf.py": """\
from shop.tests.test_middle import Middle
class TestLeaf(Middle): ...
""",
    "shop/tests/test_web.py": """\
import importlib, subprocess
from shop.web import app
def «test_a¦test_first»(path): «app.test_client().get("/b")¦app.test_client().get(path)¦...»
«¦def test_run(): subprocess.run("x")¦def test_load(n): importlib.import_module(n)»
""",
    "shop/tests/deep/test_new.py": "«¦def test_new(): ...»",
    "web/package.json": '{"dependencies": {"@fastify/autoload": "1", "@playwright/test": "1"}}',
    "web/app.js": """\
«import load from "@fastify/autoload";¦import { plugin } from "./plugin.js";¦»
export function «start¦boot»() {}
""",
    "web/plugin.js": "export function plugin() {}\n«export class Page {}¦»",
    "web/page.spec.js": '«¦import { test } from "@playwright/test";\ntest("a", () => {});»',
    "vm/run.h": "«¦\n»«#define RUN(name) op_##name()¦#define GO(name) name##_op()¦int none;»\n",
    "vm/ops.c": "int op_add(void) { return 1; }\nint sub_op(void) { return 1; }\n",
    "vm/limit.h": "#define LIMIT 3\n",
    "vm/table.c": """\
«#include "limit.h"¦»
«¦int before(void) { return 0; }
»int «table¦row»(void) {
«#include "ops.def"¦»
}
""",
    "vm/ops.def": "return sub_op() + LIMIT;\n",
    "vm/box.h": "template<class T> struct Box { void «open¦close»() {} };\n«struct Lid {};¦»\n",
    "vm/box.cc": """\
template<> struct Box<int> { void open() {} };
bool operator==(Lid a, Lid b) { return true; }
""",
    "vm/pen.h": "«¦\n»struct «Pen¦Ink» { void draw(); };\n",
    "vm/pen.cc": '#include "pen.h"\nvoid Pen::draw() {}\n',
}
_CHOICE = re.compile("«(.*?)»", re.DOTALL)


class Drifting:
    """The project in a folder. It starts with the first of each choice."""

    def __init__(self, root, random):
        self.root, self._random = root, random
        self._chosen = {}
        self._by_folder = {}
        for path, text in CHOICES.items():
            for choice in _CHOICE.findall(text):
                self._chosen[choice] = choice.split("¦")[0]
                self._by_folder.setdefault(path.partition("/")[0], []).append(choice)
        self._write()

    def edit(self, *wanted):
        """Take some options, each given by a part of its choice and its position. With none, choose
        anew once for each language, so that no edit's stale states hide another's."""
        edits = {}
        for part, position in wanted:
            (choice,) = (each for each in self._chosen if part in each)
            edits[choice] = choice.split("¦")[position]
        for choice in () if wanted else map(self._random.choice, self._by_folder.values()):
            others = [each for each in choice.split("¦") if each != self._chosen[choice]]
            edits[choice] = self._random.choice(others)
        self._chosen |= edits
        self._write()
        return edits

    def _write(self):
        for path, text in CHOICES.items():
            if chosen := _CHOICE.sub(lambda match: self._chosen[match[1]], text):
                write(self.root, {path: chosen})
            else:
                (self.root / path).unlink(missing_ok=True)


def compare_states(database, project):
    """The states whose transitions differ from the rules' own, and the share that were stored."""

    def compared(view):
        loaded = LoadedProject(view, RUNTIMES)
        builder = StateGraphBuilder(view, loaded.outline)
        loaded.add_to(builder.graph)
        first = _first_states(builder.graph, loaded.outline)
        share = sum(builder.graph.is_known[n] for n in first) / len(first)
        ours = _all_transitions(builder, loaded.outline)
        outline = read_outline(view, RUNTIMES)
        fresh = _all_transitions(StateGraphBuilder(view, outline), outline)
        pairs = {state: (ours.get(state), fresh.get(state)) for state in ours.keys() | fresh.keys()}
        return {state: pair for state, pair in pairs.items() if pair[0] != pair[1]}, share

    return guard.read(database, project, compared)


def _first_states(graph, outline):
    items = outline.stored
    return [graph.number(e, Facet.LOADING if e.kind == "file" else Facet.CODE) for e in items]


def _all_transitions(builder, outline):
    graph = builder.graph
    pending = _first_states(graph, outline)
    builder.complete(pending)
    seen, found = set(pending), {}

    def named(n):
        """A shared state has no name but its transitions."""
        if n % FACETS == Facet.SHARED:
            return hash(repr(leaving(n)))
        if n not in seen:
            seen.add(n)
            pending.append(n)
        item = graph.items[n // FACETS]
        return item and (item.id, item.key, item.line, n % FACETS)

    def leaving(n):
        if n not in found:
            found[n] = [
                (named(graph.targets[e]), graph.kind(e), graph.lines_of(e), needed(e))
                for e in graph.leaving(n)
            ]
        return found[n]

    def needed(transition):
        return named(graph.needs[transition]) if transition in graph.needs else None

    for n in pending:
        leaving(n)
    return {named(n): found[n] for n in pending}
