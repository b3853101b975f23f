"""Generated projects that would be quadratic, or overflow a stack, if handled naively."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from hard_bodies import BODIES
from hard_modules import MODULES

Files = dict[str, str]


class Syntax(NamedTuple):
    """Templates of one language. A function's and a method's names start with a capital."""

    extension: str
    file: str
    function: str
    cls: str
    """A class with a base, whose one method calls one on itself."""
    root: str
    typed_call: str
    interface: str = "Root"


SYNTAXES = {
    "python": Syntax(
        "py",
        "{types}{functions}",
        "def {name}():\n    {callee}()\n",
        "class {name}({base}):\n    def {method}(self):\n        self.{callee}()\n",
        "class Root:\n    def Run(self): ...\n    def Top(self): ...\n",
        "def {name}(x: {cls}):\n    x.Run()\n",
    ),
    "typescript": Syntax(
        "ts",
        "{types}{functions}",
        "export function {name}() {{ {callee}() }}\n",
        "export class {name} extends {base} {{ {method}() {{ this.{callee}() }} }}\n",
        "export class Root { Run() {}\n Top() {} }\n",
        "export function {name}(x: {cls}) {{ x.Run() }}\n",
    ),
    "go": Syntax(
        "go",
        "package p\n{types}{functions}",
        "func {name}() {{ {callee}() }}\n",
        "type {name} struct{{ *{base} }}\nfunc (x {name}) {method}() {{ x.{callee}() }}\n",
        "type Runner interface{ Run() }\ntype Root struct{}\n"
        "func (Root) Run() {}\nfunc (Root) Top() {}\n",
        "func {name}(x {cls}) {{ x.Run() }}\n",
        "Runner",
    ),
    "java": Syntax(
        "java",
        "{types}class All {{\n{functions}}}\n",
        "static void {name}() {{ {callee}(); }}\n",
        "class {name} extends {base} {{ void {method}() {{ this.{callee}(); }} }}\n",
        "class Root { void Run() {}\n void Top() {} }\n",
        "static void {name}({cls} x) {{ x.Run(); }}\n",
    ),
    "c#": Syntax(
        "cs",
        "{types}class All {{\n{functions}}}\n",
        "static void {name}() {{ {callee}(); }}\n",
        "class {name} : {base} {{ public override void {method}() {{ this.{callee}(); }} }}\n",
        "class Root { public virtual void Run() {}\n public void Top() {} }\n",
        "static void {name}({cls} x) {{ x.Run(); }}\n",
    ),
    "c++": Syntax(
        "cpp",
        "{types}{functions}",
        "void {name}() {{ {callee}(); }}\n",
        "struct {name} : {base} {{ void {method}() override {{ this->{callee}(); }} }};\n",
        "struct Root { virtual void Run() {}\n void Top() {} };\n",
        "void {name}({cls} &x) {{ x.Run(); }}\n",
    ),
    "rust": Syntax(
        "rs",
        "{types}{functions}",
        "fn {name}() {{ {callee}() }}\n",
        "trait {name}: {base} {{ fn {method}(&self) {{ self.{callee}() }} }}\n",
        "trait Root { fn Run(&self) { self.Top() }\n fn Top(&self) {} }\n",
        "fn {name}(x: &dyn {cls}) {{ x.Run() }}\n",
    ),
}


class Shape(NamedTuple):
    """`make` takes a size. In each project, a path of calls leads from `F0` to `Top`."""

    size: int
    make: Callable[[int], Files]
    parameter: str | None = None
    """One of `Top`'s to follow."""


def _one_file(syntax: Syntax, functions: Iterable[str], types: Iterable[str] = ()) -> Files:
    text = syntax.file.format(types="".join(types), functions="".join(functions))
    return {f"all.{syntax.extension}": text}


def _shapes_in(syntax: Syntax) -> dict[str, Shape]:
    def calls(pairs: Iterable[tuple[str, str]]) -> Files:
        return _one_file(syntax, (syntax.function.format(name=a, callee=b) for a, b in pairs))

    def classes(rows: Iterable[tuple[int, str, str]], receiver: str = "") -> Files:
        """Each row has a class's number, base and method."""
        types, functions = [syntax.root], []
        for n, base, method in rows:
            types.append(syntax.cls.format(name=f"C{n}", base=base, method=method, callee="Top"))
            functions.append(syntax.typed_call.format(name=f"F{n}", cls=receiver or f"C{n}"))
        return _one_file(syntax, functions, types)

    def call_chain(size: int) -> Files:
        names = [*(f"F{n}" for n in range(size)), "Top", "F0"]
        return calls(pairwise(names))

    def one_callee(size: int) -> Files:
        return calls([("Top", "Top"), *((f"F{n}", "Top") for n in range(size))])

    def one_name(size: int) -> Files:
        return classes((n, "Root", "Run") for n in range(size))

    def one_interface(size: int) -> Files:
        return classes(((n, "Root", "Run") for n in range(size)), syntax.interface)

    def deep_inheritance(size: int) -> Files:
        return classes((n, f"C{n - 1}" if n else "Root", "Run") for n in range(size))

    def cyclic_inheritance(size: int) -> Files:
        ring = ((n, f"C{n % size + 1}", f"M{n}") for n in range(1, size + 1))
        return classes([(0, "Root", "Run"), *ring])

    return {
        "call chain": Shape(5000, call_chain),
        "functions in a file": Shape(50_000, one_callee),
        "methods of one name": Shape(10_000, one_name),
        "overrides and callers of one method": Shape(5000, one_interface),
        "deep inheritance": Shape(2000, deep_inheritance),
        "cyclic inheritance": Shape(2000, cyclic_inheritance),
    }


def _typescript_import_ring(size: int) -> Files:
    module = (
        "import {{ F{1}, Top }} from './m{1}'\nexport {{ Top }} from './m{1}'\n"
        "export function F{0}() {{ F{1}(); Top() }}\n"
    )
    last = f"import './m0'\nexport function F{size}() {{}}\nexport function Top() {{}}\n"
    return {f"m{n}.ts": module.format(n, n + 1) for n in range(size)} | {f"m{size}.ts": last}


def _barrel(size: int) -> Files:
    module = "import {{ Top }} from './index'\nexport function F{0}() {{ Top() }}\n"
    files = {f"m{n}.ts": module.format(n) for n in range(size)}
    files["top.ts"] = "export function Top() {}\n"
    return files | {"index.ts": "".join(f"export * from './{path[:-3]}'\n" for path in files)}


def _returned_chain(size: int) -> Files:
    chain = "".join(f"def G{n}():\n    return G{n + 1}()\n" for n in range(size))
    end = f"def G{size}():\n    return A()\nclass A:\n    def Top(self): ...\n"
    return {"all.py": f"def F0():\n    G0().Top()\n    A().Top()\n{chain}{end}"}


def _one_field(size: int) -> Files:
    methods = (
        "    def W{0}(self):\n        self.x = A()\n    def F{0}(self):\n        self.x.Top()\n"
    )
    body = "".join(map(methods.format, range(size)))
    return {"all.py": f"class A:\n    def Top(self): ...\nclass B:\n{body}"}


def _untyped_receivers(size: int) -> Files:
    pair = "class C{0}:\n    def Run(self):\n        Top()\ndef U{0}(x):\n    x.Run()\n"
    body = "".join(map(pair.format, range(size)))
    return {"all.py": f"def Top(): ...\ndef F0():\n    C0().Run()\n{body}"}


def _one_parameter(size: int) -> Files:
    pair = "class C{0}:\n    def Run(self): ...\ndef F{0}():\n    Top(C{0}())\n"
    return {"all.py": "def Top(x):\n    x.Run()\n" + "".join(map(pair.format, range(size)))}


def _dispatched_value(size: int) -> Files:
    pair = (
        "class C{0}(Root):\n    def Run(self, x):\n        Top(x)\n"
        "def F{0}(root: Root, x):\n    root.Run(x)\n"
    )
    body = "".join(map(pair.format, range(size)))
    return {"all.py": f"def Top(x): ...\nclass Root:\n    def Run(self, x): ...\n{body}"}


SHAPES = {
    f"{language}: {name}": shape
    for language, syntax in SYNTAXES.items()
    for name, shape in _shapes_in(syntax).items()
} | {
    "typescript: cyclic imports": Shape(2000, _typescript_import_ring),
    "typescript: one file that exports all others": Shape(2000, _barrel),
    "python: a type returned along a chain": Shape(25_000, _returned_chain),
    "python: writes and reads of one field": Shape(5000, _one_field),
    "python: untyped calls of one name": Shape(10_000, _untyped_receivers),
    "python: classes passed to one parameter": Shape(10_000, _one_parameter),
    "python: a value through overrides and callers": Shape(5000, _dispatched_value, "x"),
}
SHAPES |= {name: Shape(*shape) for name, shape in (MODULES | BODIES).items()}
