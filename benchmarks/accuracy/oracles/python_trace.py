#!/usr/bin/env python3
r"""Write a truth file for a Python package by tracing its own test suite.

usage: python_trace.py NAME ROOT OUT.json.gz (-m MODULE | SCRIPT) [ARG...]

It needs 64-bit CPython 3.11, and runs the tests in ROOT, which they may write to: use a copy.
Beyond README.md: a call in a decorator or a default argument is right from the definition and
from the scope around it, and is not `named`. Nor is a call of a local variable, or one that only
test code can take. A caller is not `complete` if one of its sites reached only a test's stand-in.

The truth files were written from benchmarks/accuracy, each in a virtual environment of its own:

    export PYTHONHASHSEED=0
    pip install -e flask-3.1.0 pytest==8.3.3 werkzeug==3.1.3 click==8.1.7 asgiref python-dotenv \
        greenlet
    python oracles/python_trace.py flask-3.1.0 flask-3.1.0 truth/flask-3.1.0.json.gz \
        -m pytest -q --assert=plain tests

    pip install -e sphinx-8.1.3 pytest==8.3.3 pygments==2.18.0 \
        snowballstemmer==2.2.0 defusedxml setuptools typing_extensions
    python oracles/python_trace.py sphinx-8.1.3 sphinx-8.1.3 truth/sphinx-8.1.3.json.gz \
        -m pytest -q --assert=plain -k 'not (intersphinx or image or imgconverter or remote)' \
        tests/test_{util,pycode,config,environment,markup,transforms,writers,directives} \
        tests/test_{search,quickstart,versioning,roles,project,application}.py \
        tests/test_extensions/test_ext_{napoleon_docstring,autodoc,apidoc,autosummary}.py \
        tests/test_extensions/test_ext_{viewcode,todo,coverage,doctest}.py \
        tests/test_builders/test_build_{text,manpage,gettext}.py \
        tests/test_domains/test_domain_py.py

    pip install -e django-5.1.4 asgiref==3.8.1 sqlparse==0.5.2 jinja2 pillow \
        pyyaml tzdata
    python oracles/python_trace.py django-5.1.4 django-5.1.4 truth/django-5.1.4.json.gz \
        tests/runtests.py --parallel 1 \
        admin_changelist admin_checks admin_filters admin_utils aggregation annotations basic \
        bulk_create check_framework constraints contenttypes_tests csrf_tests custom_lookups \
        custom_managers db_functions decorators delete dispatch expressions files forms_tests \
        generic_relations generic_views handlers httpwrappers invalid_models_tests lookup \
        many_to_many many_to_one messages_tests middleware migrations.test_autodetector \
        migrations.test_state migrations.test_writer model_fields model_forms model_formsets \
        model_inheritance modeladmin one_to_one pagination prefetch_related queries \
        requests_tests responses select_related serializers sessions_tests signals signing \
        template_tests test_client transactions update urlpatterns urlpatterns_reverse \
        utils_tests validators
"""

from __future__ import annotations

import ast
import ctypes
import dis
import functools
import gc
import gzip
import inspect
import json
import os
import platform
import re
import runpy
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType
from typing import Any

Lineage = tuple[int, ...]  # the corpus classes in a method resolution order
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
ANONYMOUS = {ast.Lambda: "<lambda>", ast.GeneratorExp: "<genexpr>", ast.ListComp: "<listcomp>",
             ast.SetComp: "<setcomp>", ast.DictComp: "<dictcomp>"}  # fmt: skip
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
CONSTRUCTORS = ("__new__", "__init__")
PLAIN = ("", "property", "setter", "classmethod", "staticmethod")  # decorators that add no frame
TEST_FILE = re.compile(r"^test/|(^|/)tests/")
STEP_FIRST, STEP_EVERY = 40, 23  # which runs of a function, from one site, are single-stepped
WRAPPER_DEPTH = 8


@dataclass
class Definition:
    file: str
    name: str
    line: int
    first: int
    last: int
    parent: int = -1
    qualname: str = ""
    decorators: str = ""
    bases: list[str] | None = None  # None unless it is a class
    conditional: bool = False  # at the top level of a file, under an `if` or a `try`


@dataclass(eq=False, slots=True)
class Site:
    """A place that calls. With no `names` it stands for a definition's implicit calls."""

    caller: int
    header_of: int = -1  # the definition in whose decorators or defaults it lies
    names: tuple[str, ...] = ()  # the spelled name, and what it is an import alias of
    passes: tuple[str, ...] = ()  # the names of its arguments
    via_super: bool = False
    settled: bool = False  # it ran, and reached more than a test's stand-in


def spelling(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


class Corpus:
    """The definitions and call sites of every Python file under a root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.definitions: list[Definition] = []
        self.owners: dict[tuple[str, int, str], int] = {}  # a code object's file, line and name
        self.sites: dict[tuple[Any, ...], Site] = {}  # by file and source span
        self.members: dict[tuple[int, str], list[int]] = defaultdict(list)
        self.aliases: dict[str, dict[str, str]] = defaultdict(dict)  # "" holds re-exports
        paths = (p for p in root.rglob("*.py") if p.is_file())
        for file in sorted((p.relative_to(root).as_posix() for p in paths), key=self._order):
            source = (root / file).read_bytes()
            module = self.owners[file, 1, "<module>"] = len(self.definitions)
            self.definitions.append(Definition(file, "<module>", 0, 0, source.count(b"\n") + 1))
            try:
                tree = ast.parse(source)
            except (SyntaxError, ValueError):
                continue
            for node in ast.walk(tree):
                if isinstance(node, ast.alias) and node.asname:
                    self.aliases[file][node.asname] = node.name
            if file.endswith("__init__.py"):
                self.aliases[""] |= self.aliases[file]
            self._visit([tree], file, module, -1, frozenset())

    @staticmethod
    def _order(file: str) -> tuple[bool, str]:
        return not file.endswith("__init__.py"), file

    def _visit(self, nodes: Iterable[Any], file: str, owner: int, header: int,
               variables: frozenset[str]) -> None:  # fmt: skip
        for node in nodes:
            if isinstance(node, DEFINITIONS):
                self._define(node, file, owner, variables)
                continue
            if type(node) in ANONYMOUS:
                self.owners[file, node.lineno, ANONYMOUS[type(node)]] = owner
            elif isinstance(node, ast.Call):
                func, name = node.func, spelling(node.func)
                origin = self.aliases[file].get(name, name) if isinstance(func, ast.Name) else name
                names = (name, origin, self.aliases[""].get(origin, origin))
                if isinstance(func, ast.Name) and name in variables:
                    names = ("", "", "")  # a callback, whatever it happens to be called
                passes = tuple(map(spelling, [*node.args, *(k.value for k in node.keywords)]))
                on = getattr(func, "value", None)
                site = Site(owner, header, names, passes)
                site.via_super = isinstance(on, ast.Call) and spelling(on.func) == "super"
                end = node.end_lineno, node.end_col_offset
                self.sites[file, node.lineno, node.col_offset, *end] = site
                if isinstance(func, ast.Attribute) and func.end_lineno != node.lineno:
                    column = (func.end_col_offset or 0) - len(name)  # as the compiler places it
                    self.sites[file, func.end_lineno, column, *end] = site
            self._visit(ast.iter_child_nodes(node), file, owner, header, variables)

    def _define(self, node: Any, file: str, parent: int, variables: frozenset[str]) -> None:
        index, marks = len(self.definitions), node.decorator_list
        first = min(n.lineno for n in [node, *marks])
        new = Definition(file, node.name, node.lineno, first, node.end_lineno, parent)
        new.qualname = f"{self.definitions[parent].qualname}.{node.name}"
        new.decorators = " ".join(spelling(getattr(m, "func", m)) or "?" for m in marks)
        new.conditional = node.col_offset > 0 and self.definitions[parent].line == 0
        self.definitions.append(new)
        self.owners[file, first, node.name] = index
        self.members[parent, node.name].append(index)
        for m in marks:
            span = m.lineno, m.col_offset, m.end_lineno, m.end_col_offset
            self.sites[file, *span] = Site(parent, index)
        header = [n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.stmt)]
        self._visit(header, file, parent, index, variables)
        if isinstance(node, ast.ClassDef):
            bases = (spelling(b.value if isinstance(b, ast.Subscript) else b) for b in node.bases)
            new.bases = [self.aliases[file].get(base, base) for base in bases]
        else:
            variables |= {a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)}
            used = (n for n in ast.walk(node) if isinstance(n, ast.Name))
            variables |= {n.id for n in used if isinstance(n.ctx, ast.Store)}
        self._visit(node.body, file, index, -1, variables)


def peek(frame: FrameType, depth: int) -> Any:
    """The value `depth` from the top of a traced frame's stack, by CPython 3.11's layout."""
    data = ctypes.c_size_t.from_address(id(frame) + 24).value  # PyFrameObject.f_frame
    top = ctypes.c_int.from_address(data + 64).value  # _PyInterpreterFrame.stacktop
    slot = ctypes.py_object.from_address(data + 72 + 8 * (top - depth))  # .localsplus
    return slot.value if slot else None


@dataclass(slots=True)
class Code:
    """What the tracer knows of a code object; holding it keeps its id from being reused."""

    code: CodeType
    implicit: Site | None = None  # None outside the corpus
    function: int = -1  # the named function that it is the body of
    start: int = 0
    sites: dict[int, Site] = field(default_factory=dict)  # by instruction offset
    probes: dict[int, dis.Instruction] = field(default_factory=dict)


class Tracer:
    """Sees every frame start, and in a sample of frames the object that each site calls.

    The second shows what starts no frame: a generator or coroutine being created, a cache hit,
    a class with no constructor of its own, a mock.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.definitions = corpus, corpus.definitions
        self.properties = {d.name for d in self.definitions if "property" in d.decorators}
        self.tests = [bool(TEST_FILE.search(d.file)) for d in self.definitions]
        self.codes: dict[int, Code] = {}
        self.runs: dict[tuple[int, int, int], int] = {}
        self.classes: dict[str, dict[str, int]] = defaultdict(dict)  # by qualname, then module
        self.lineages: dict[int, tuple[type, Lineage]] = {}
        self.ran: set[int] = set()
        self.calls: set[tuple[Site, int, Lineage]] = set()
        self.handed: set[tuple[Site, int, Lineage]] = set()  # run by the library it was passed to
        self.reads: set[tuple[int, str, Lineage]] = set()  # of attributes named like a property

    def load(self, code: CodeType) -> Code:
        info = self.codes[id(code)] = Code(code)
        file = os.path.realpath(code.co_filename).removeprefix(f"{self.corpus.root}/")
        owner = self.corpus.owners.get((file, code.co_firstlineno, code.co_name))
        if owner is None:
            return info
        info.implicit = Site(owner)
        if code.co_flags & inspect.CO_OPTIMIZED and code.co_name.isidentifier():
            info.function = owner
        prefix = None  # an instruction is traced at the offset of its first EXTENDED_ARG
        for op in dis.get_instructions(code):
            prefix = op.offset if prefix is None else prefix
            if op.opname in ("PRECALL", "CALL", "CALL_FUNCTION_EX") and (at := op.positions):
                span = at.lineno, at.col_offset, at.end_lineno, at.end_col_offset
                if site := self.corpus.sites.get((file, *span)):
                    width = 10 if op.opname == "CALL" else 2  # with its inline cache
                    info.sites |= dict.fromkeys(range(op.offset, op.offset + width, 2), site)
                    if op.opname != "CALL":
                        info.probes[prefix] = op
            elif op.opname in ("LOAD_ATTR", "LOAD_METHOD") and op.argval in self.properties:
                info.probes[prefix] = op
            elif op.opname == "RESUME" and op.arg == 0:
                info.start = op.offset
            prefix = prefix if op.opname == "EXTENDED_ARG" else None
        return info

    def known(self, code: CodeType) -> Code:
        return self.codes.get(id(code)) or self.load(code)

    def lineage(self, value: Any) -> Lineage:
        cls = value if issubclass(type(value), type) else type(value)
        if id(cls) not in self.lineages:
            found = []
            for base in type.__dict__["__mro__"].__get__(cls) or ():
                homes, module = self.classes.get(base.__qualname__, {}), f"{base.__module__}"
                moved = [i for home, i in homes.items() if home.startswith(f"{module}.")]
                found += [homes[module]] if module in homes else moved[:1]  # __module__ was reset
            self.lineages[id(cls)] = cls, tuple(found)
        return self.lineages[id(cls)][1]

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        info = self.codes.get(id(code)) or self.load(code)
        if info.implicit is None:
            return None
        back = frame.f_back or frame
        key = id(code), id(back.f_code), back.f_lasti
        runs = self.runs[key] = self.runs.get(key, 0) + 1
        owner = self.definitions[info.implicit.caller]
        outside = (self.codes.get(key[1]) or self.load(back.f_code)).implicit is None
        if runs == 1:
            self.ran.add(info.implicit.caller)
            if not outside:  # the caller is on a new path, so watch the rest of it
                back.f_trace, back.f_trace_lines, back.f_trace_opcodes = self.on_step, False, True
        if info.function < 0:
            if owner.bases is not None and code.co_name == owner.name:
                module = frame.f_globals.get("__name__", "builtins")
                self.classes[code.co_qualname][module] = info.implicit.caller
        elif runs == 1 or outside or owner.name in CONSTRUCTORS or owner.decorators not in PLAIN:
            self.started(frame, info)
        if runs > STEP_FIRST and runs % STEP_EVERY:
            return None
        frame.f_trace_lines, frame.f_trace_opcodes = False, True
        return self.on_step

    def started(self, frame: FrameType, info: Code) -> None:
        """Credit the frame's caller, and the site that reached it through wrappers."""
        code, callee, back = info.code, info.function, frame.f_back
        name, resumed = code.co_name, code.co_flags & RESUMABLE
        if name == "__del__" or frame.f_lasti != info.start or (resumed and name[-2:] != "__"):
            return  # whoever frees an object or resumes a generator has not called it
        lineage = self.lineage(frame.f_locals.get(code.co_varnames[0])) if code.co_argcount else ()
        for depth in range(WRAPPER_DEPTH):
            if back is None:
                return
            above = self.known(back.f_code)
            if above.implicit:
                site = above.implicit if resumed else above.sites.get(back.f_lasti, above.implicit)
                spelled = name in site.names
                if name in CONSTRUCTORS and lineage and not spelled:
                    callee = lineage[0]
                if depth == 0 or (spelled and self.definitions[info.function].decorators):
                    self.calls.add((site, callee, lineage))
                    site.settled |= spelled and self.tests[callee] <= self.tests[site.caller]
                elif self.definitions[callee].name in site.passes:
                    self.handed.add((site, callee, lineage))
                if spelled or not re.search("<locals>|__call__$", back.f_code.co_qualname):
                    return
            if back.f_code.co_name == name:
                return  # a site above that spells the name means that frame, not this one
            back = back.f_back

    def on_step(self, frame: FrameType, event: str, arg: Any) -> None:
        info = self.codes[id(frame.f_code)]
        op = info.probes.get(frame.f_lasti)
        if op is None or event != "opcode" or info.implicit is None:
            return
        if op.opname == "PRECALL":
            method, value = peek(frame, op.argval + 2), peek(frame, op.argval + 1)
            pair = (value, None) if method is None else (method, value)
            self.calling(info.sites[op.offset], *pair)
        elif op.opname == "CALL_FUNCTION_EX":
            self.calling(info.sites[op.offset], peek(frame, 2 + (op.argval & 1)), None)
        else:
            self.reads.add((info.implicit.caller, op.argval, self.lineage(peek(frame, 1))))

    def calling(self, site: Site, value: Any, receiver: Any) -> None:
        """Record the object that a site is about to call, and whatever it wraps."""
        stand_in = False
        for _ in range(WRAPPER_DEPTH):
            kind, reached = type(value), -1
            if value is None or kind is BuiltinFunctionType:
                break
            if kind is MethodType:
                value, receiver = value.__func__, value.__self__
            elif kind is functools.partial:
                value = value.func
            elif kind is FunctionType:
                info = self.known(value.__code__)
                if info.function >= 0:
                    self.calls.add((site, info.function, self.lineage(receiver)))
                reached = info.implicit.caller if info.implicit else -1
                stand_in |= "mock" in value.__dict__
                value = value.__dict__.get("__wrapped__")
            else:
                lineage = self.lineage(value)
                reached = lineage[0] if lineage else -1
                if lineage and issubclass(kind, type):
                    self.calls.add((site, reached, lineage))
                stand_in |= kind.__module__ == "unittest.mock" and "Mock" in kind.__name__
                wraps = kind.__dictoffset__ and not issubclass(kind, type)
                value = inspect.getattr_static(value, "__wrapped__", None) if wraps else None
            stand_in |= reached >= 0 and self.tests[reached] > self.tests[site.caller]
        site.settled |= not stand_in

    def run(self, command: list[str]) -> None:
        def rearm(*_: object) -> None:  # a test's RecursionError switches tracing off
            if sys.gettrace() is None:
                sys.settrace(self.on_call)

        signal.signal(signal.SIGVTALRM, rearm)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, 0.05)
        as_module = command[0] == "-m"
        sys.argv = command[as_module:]
        sys.path[0] = os.getcwd() if as_module else str(Path(command[0]).resolve().parent)
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)
        try:
            if as_module:
                runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
            else:
                runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")
        except SystemExit as end:
            print(f"the tests ended with status {end.code}", file=sys.stderr)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            sys.settrace(None)
        pending: list[type] = [object]
        while pending:  # classes that were defined but never used
            self.lineage(cls := pending.pop())
            pending += type.__subclasses__(cls)


class Hierarchy:
    """Which methods override which: as the run saw it, or by name for classes it never made."""

    def __init__(self, tracer: Tracer) -> None:
        self.corpus, self.definitions = tracer.corpus, tracer.definitions
        self.unbound = {  # `Base.save(self)`
            site
            for site, callee, lineage in tracer.calls
            if not lineage and (d := self.definitions[callee]).name in site.names
            if not d.decorators
        }
        orders = {lineage for _, lineage in tracer.lineages.values() if lineage}
        self.own = {order[0]: order for order in sorted(orders, key=len, reverse=True)}
        self.named: dict[str, list[int]] = defaultdict(list)
        classes = [i for i, d in enumerate(self.definitions) if d.bases is not None]
        for index in classes:
            self.named[self.definitions[index].name].append(index)
        self.families: dict[int, set[int]] = {}
        self.below: dict[int, set[int]] = defaultdict(set)
        for order in orders | {self.lineage(index) for index in classes}:
            for position, cls in enumerate(order):
                self.below[cls].update(order[:position])
        self.protocols = [i for i in classes if "Protocol" in (self.definitions[i].bases or ())]

    def lineage(self, cls: int) -> Lineage:
        if cls not in self.own:
            self.own[cls], d = (cls,), self.definitions[cls]
            for name in d.bases or ():
                found = [i for i in self.named.get(name, ()) if i != cls]
                for base in [i for i in found if self.definitions[i].file == d.file] or found:
                    self.own[cls] = tuple(dict.fromkeys(self.own[cls] + self.lineage(base)))
        return self.own[cls]

    def methods(self, classes: Iterable[int], name: str) -> Iterator[int]:
        for cls in classes:
            yield from self.corpus.members.get((cls, name), ())

    def family(self, method: int) -> set[int]:
        """A method's overrides, and what protocols declare under its name."""
        d = self.definitions[method]
        if method not in self.families and self.definitions[d.parent].bases is not None:
            classes = [*self.below[d.parent], *self.protocols]
            self.families[method] = set(self.methods(classes, d.name))
        return self.families.get(method, set())

    def resolve(self, site: Site, callee: int, lineage: Lineage) -> tuple[list[int], set[int]]:
        """The definitions that find a call, and those that are merely not wrong."""
        d = self.definitions[callee]
        if d.bases is not None:
            targets, loose = [callee], set(lineage)
            for name in CONSTRUCTORS:
                having = [cls for cls in lineage if (cls, name) in self.corpus.members]
                targets += self.methods(having[:1], name)
                loose.update(self.methods(having, name))
            # `Order()` makes just that class; `cls()` might as well make one of its bases.
            return targets, set() if d.name in site.names else loose
        same = self.methods([d.parent], d.name)
        targets = [callee, *(i for i in same if "overload" in self.definitions[i].decorators)]
        if self.definitions[d.parent].bases is not None:
            order = lineage if d.parent in lineage else self.lineage(d.parent)
            targets += self.methods(order[order.index(d.parent) + 1 :], d.name)
        if site.via_super or site in self.unbound or d.name in CONSTRUCTORS:
            return targets, set()  # no override can take such a call
        shadowed = self.methods(lineage, site.names[0]) if site.names else ()
        return targets, set().union(*map(self.family, targets), shadowed)


def truth(name: str, tracer: Tracer) -> dict[str, Any]:
    corpus, definitions = tracer.corpus, tracer.definitions
    hierarchy = Hierarchy(tracer)
    calls: dict[tuple[int, int], set[int]] = defaultdict(set)
    named: set[tuple[int, int]] = set()
    right: dict[int, set[int]] = defaultdict(set)
    for site, callee, lineage in tracer.calls | tracer.handed:
        targets, others = hierarchy.resolve(site, callee, lineage)
        for caller in (site.caller, site.header_of):
            right[caller].update(targets, others)
        if (site, callee, lineage) in tracer.calls:
            calls[site.caller, callee].update(targets)
            stand_in = all(tracer.tests[t] > tracer.tests[site.caller] for t in targets)
            if definitions[callee].name in site.names and site.header_of < 0 and not stand_in:
                named.add((site.caller, callee))
    for caller, attribute, lineage in tracer.reads:  # a cached property runs only once
        for method in hierarchy.methods(lineage, attribute):
            if "property" in definitions[method].decorators:
                right[caller] |= {method} | hierarchy.family(method)
    twins, fallbacks = defaultdict(set), defaultdict(set)  # alternatives in if/else or try/except
    for index, d in enumerate(definitions):
        twins[d.file, d.qualname].add(index)
        if d.conditional and index not in tracer.ran:
            fallbacks[d.name].add(index)
    for site in set(corpus.sites.values()) - {site for site, _, _ in tracer.calls}:
        right[site.caller].update(*(fallbacks.get(n, ()) for n in site.names))  # an import ran
    complete = tracer.ran - {s.caller for s in corpus.sites.values() if s.names and not s.settled}
    allowed = {c: set().union(*(twins[definitions[i].file, definitions[i].qualname]
                                for i in right[c])) for c in sorted(complete)}  # fmt: skip
    for (caller, _), found in calls.items():
        allowed.get(caller, set()).difference_update(found)
    keys = "file", "name", "line", "first", "last"
    return {
        "corpus": name,
        "oracle": f"python_trace.py, CPython {platform.python_version()}",
        "definitions": [{key: getattr(d, key) for key in keys} for d in definitions],
        "calls": [
            {"caller": c, "targets": [f, *sorted(found - {f})], "named": (c, f) in named}
            for (c, f), found in sorted(calls.items())
        ],
        "allowed": {str(caller): sorted(others) for caller, others in allowed.items() if others},
        "complete": sorted(complete),
    }


def main() -> None:
    if len(sys.argv) < 5 or sys.version_info[:2] != (3, 11) or sys.maxsize < 2**32:
        sys.exit(__doc__)
    name, root, out = sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3]).resolve()
    tracer = Tracer(Corpus(root))
    gc.freeze()  # or every collection in the tests walks the corpus
    os.chdir(root)
    tracer.run(sys.argv[4:])
    text = json.dumps(truth(name, tracer), separators=(",", ":"))
    out.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
