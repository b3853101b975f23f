"""Generated projects of very many files, each of which leans on the next."""

from collections.abc import Callable
from functools import partial
from string import Template
from typing import NamedTuple


class Layout(NamedTuple):
    """Templates of a file's path and text, in which `$n` is its number and `$next` the next one's.

    The last file's next is the first. `listing` is a further file's path, and its line for each.
    """

    path: str
    text: str
    others: dict[str, str]
    listing: tuple[str, str] | None = None
    listing_end: str = ""


_NPM = {"package.json": '{"name": "p"}', "top.ts": "export function Top() {}\n"}
_PYPI = {"pyproject.toml": '[project]\nname = "p"\n', "p/__init__.py": "def Top(): ...\n"}
_GO = {"go.mod": "module example.com/p\n", "top.go": "package p\nfunc Top() {}\n"}
_CRATE = {"Cargo.toml": '[package]\nname = "p"\n', "src/lib.rs": "pub fn Top() {}\n"}
_JAVA = {"p/T.java": "package p;\npublic class T { public static void Top() {} }\n"}
_CSHARP = {"T.cs": "namespace P;\npublic class T { public static void Top() {} }\n"}
_C = {"top.h": "void Top(void);\n", "top.c": '#include "top.h"\nvoid Top(void) {}\n'}

LAYOUTS = {
    "python: ring of imports": Layout(
        "p/m$n.py",
        "from p import Top\nfrom p.m$next import F$next\ndef F$n():\n F$next()\n Top()\n",
        _PYPI,
    ),
    "python: ring of wildcards": Layout(
        "p/m$n.py",
        "from p.m$next import *\nfrom p import Top\ndef F$n():\n F$next()\n Top()\n len([])\n",
        _PYPI,
    ),
    "typescript: ring of wildcards": Layout(
        "m$n.ts",
        "import { Top } from './top'\nimport { F$next } from './m$n'\nexport * from './m$next'\n"
        "export function F$n() { F$next(); Top() }\n",
        _NPM,
    ),
    "go: files of one package": Layout(
        "m$n.go", "package p\nfunc F$n() { F$next(); Top() }\n", _GO
    ),
    "go: methods of one type": Layout(
        "m$n.go",
        "package p\nfunc (t T) F$n() { t.F$next(); Top() }\n",
        _GO | {"t.go": "package p\ntype T struct{}\n"},
    ),
    "go: ring of imports": Layout(
        "m$n/m.go",
        'package m$n\nimport ("example.com/p"; "example.com/p/m$next")\n'
        "func F$n() { m$next.F$next(); p.Top() }\n",
        _GO,
    ),
    "java: files of one package": Layout(
        "p/M$n.java",
        "package p;\npublic class M$n { static void F$n() { M$next.F$next(); T.Top(); } }\n",
        _JAVA,
    ),
    "java: ring of imports": Layout(
        "m$n/M$n.java",
        "package m$n;\nimport m$next.*;\nimport p.T;\n"
        "public class M$n { public static void F$n() { M$next.F$next(); T.Top(); } }\n",
        _JAVA,
    ),
    "c#: files of one namespace": Layout(
        "M$n.cs",
        "namespace P;\npublic class M$n { public static void F$n() { M$next.F$next(); T.Top(); } }",
        _CSHARP,
    ),
    "c#: ring of imports": Layout(
        "M$n.cs",
        "using P;\nusing N$next;\nnamespace N$n;\n"
        "public class M$n { public static void F$n() { M$next.F$next(); T.Top(); } }\n",
        _CSHARP,
    ),
    "c#: parts of one class": Layout(
        "M$n.cs",
        "namespace P;\npublic partial class M { public void F$n() { F$next(); T.Top(); } }\n",
        _CSHARP,
    ),
    "c: ring of includes": Layout(
        "m$n.h",
        '#include "top.h"\n#include "m$next.h"\nstatic void F$n(void) { F$next(); Top(); }\n',
        _C,
    ),
    "c: one header that declares all": Layout(
        "m$n.c",
        '#include "top.h"\nvoid F$n(void) { F$next(); Top(); }\n',
        _C,
        ("top.h", "void F$n(void);\n"),
    ),
    "c: static functions of one name": Layout(
        "m$n.c",
        '#include "top.h"\nstatic void Run(void) { Top(); }\nvoid F$n(void) { Run(); }\n',
        _C,
    ),
    "c++: methods of one class": Layout(
        "m$n.cpp",
        '#include "t.hpp"\nvoid T::F$n() { F$next(); Top(); }\n',
        {"t.hpp": "void Top() {}\nstruct T {\n"},
        ("t.hpp", "void F$n();\n"),
        "};\n",
    ),
    "rust: methods of one type": Layout(
        "src/m$n.rs",
        "impl crate::T { pub fn F$n(&self) { self.F$next(); crate::Top() } }\n",
        _CRATE | {"src/lib.rs": "pub fn Top() {}\npub struct T;\n"},
        ("src/lib.rs", "mod m$n;\n"),
    ),
    "rust: ring of imports": Layout(
        "src/m$n.rs",
        "use crate::{Top, m$next::F$next};\npub fn F$n() { F$next(); Top() }\n",
        _CRATE,
        ("src/lib.rs", "pub mod m$n;\n"),
    ),
    "rust: ring of wildcards": Layout(
        "src/m$n.rs",
        "pub use crate::m$next::*;\npub fn F$n() { F$next(); crate::Top(); Some(1); }\n",
        _CRATE,
        ("src/lib.rs", "pub mod m$n;\n"),
    ),
    "rust: one file that exports all others": Layout(
        "src/m$n.rs",
        "use super::*;\npub fn F$n() { F$next(); Top(); Some(1); }\n",
        _CRATE,
        ("src/lib.rs", "pub mod m$n;\npub use m$n::*;\n"),
    ),
}


def _project(layout: Layout, size: int) -> dict[str, str]:
    files = dict(layout.others)
    lines = []
    for n in range(size):
        path, text, line = (
            Template(each).substitute(n=n, next=(n + 1) % size)
            for each in (layout.path, layout.text, layout.listing[1] if layout.listing else "")
        )
        files[path] = text
        lines.append(line)
    if layout.listing:
        files[layout.listing[0]] += "".join(lines) + layout.listing_end
    return files


MODULES: dict[str, tuple[int, Callable[[int], dict[str, str]]]] = {
    name: (2000, partial(_project, layout)) for name, layout in LAYOUTS.items()
}
"""The usual size of each, and what makes it at a size."""
