"""Generated files whose one function, class or expression is very long, in each language."""

from collections.abc import Callable
from functools import partial
from string import Template
from typing import NamedTuple


class Syntax(NamedTuple):
    """Templates of one language. `A` is a class with the methods `On`, which gives an A, and `Top`.

    `file` has it, and a class with the field `x` of that type. In `function`, `a` is an A and `c`
    is a truth value.
    """

    extension: str
    file: str
    function: str
    method: str
    """Of the class with the field."""
    field: str
    local: str
    """Declares a variable that can be assigned to."""
    alias: str = ""
    branch: str = "if (c) { $body }\n"
    otherwise: str = "else if (c) { $body }\n"
    end: str = ";"
    comment: str = "// Says what it does.\n"


SYNTAXES = {
    "python": Syntax(
        "py",
        "class A:\n def On(self):\n  return self\n def Top(self): ...\n"
        "class B:\n x = A()\n$methods$declarations$functions",
        "def $name(a: $type, c):\n $body\n",
        " def $name(self, a: A):\n  $body\n",
        "self.x",
        "$name = $value",
        "$name = $type\n",
        "if c: $body\n ",
        "elif c: $body\n ",
        "\n ",
        "# Says what it does.\n",
    ),
    "typescript": Syntax(
        "ts",
        "class A { On() { return this }\n Top() {} }\n"
        "class B { x = new A()\n$methods}\n$declarations$functions",
        "export function $name(a: $type, c: boolean) { $body }\n",
        "$name(a: A) { $body }\n",
        "this.x",
        "let $name = $value",
        "type $name = $type\n",
    ),
    "go": Syntax(
        "go",
        "package p\ntype A struct{}\nfunc (a A) On() A { return a }\nfunc (A) Top() {}\n"
        "type B struct{ x A }\n$methods$declarations$functions",
        "func $name(a $type, c bool) { $body }\n",
        "func (b *B) $name(a A) { $body }\n",
        "b.x",
        "$name := $value",
        "type $name = $type\n",
        "if c { $body }\n",
        "else if c { $body }\n",
    ),
    "java": Syntax(
        "java",
        "class A { A On() { return this; }\n void Top() {} }\n"
        "class B { A x;\n$methods}\n${declarations}class All {\n$functions}\n",
        "static void $name($type a, boolean c) { $body }\n",
        "void $name(A a) { $body }\n",
        "x",
        "var $name = $value",
    ),
    "c#": Syntax(
        "cs",
        "class A { public A On() { return this; }\n public void Top() {} }\n"
        "class B { A x;\n$methods}\n${declarations}class All {\n$functions}\n",
        "static void $name($type a, bool c) { $body }\n",
        "void $name(A a) { $body }\n",
        "x",
        "var $name = $value",
    ),
    "c++": Syntax(
        "cpp",
        "struct A { A On() { return *this; }\n void Top() {} };\n"
        "struct B { A x;\n$methods};\n$declarations$functions",
        "void $name($type a, bool c) { $body }\n",
        "void $name(A a) { $body }\n",
        "x",
        "auto $name = $value",
        "typedef $type $name;\n",
    ),
    "rust": Syntax(
        "rs",
        "struct A;\nimpl A { fn On(&self) -> A { A }\n fn Top(&self) {} }\n"
        "struct B { x: A }\nimpl B {\n$methods}\n$declarations$functions",
        "fn $name(a: $type, c: bool) { $body }\n",
        "fn $name(&mut self, a: A) { $body }\n",
        "self.x",
        "let mut $name = $value",
        "type $name = $type;\n",
        "if c { $body }\n",
        "else if c { $body }\n",
        comment="/// Says what it does.\n",
    ),
}


def _fill(template: str, **values: object) -> str:
    return Template(template).substitute(values)


def _file(
    syntax: Syntax, body: str, type: str = "A", methods: str = "", declarations: str = ""
) -> dict[str, str]:
    """`body` is that of `F0`, whose parameter has the `type`."""
    functions = _fill(syntax.function, name="F0", type=type, body=f"{body}a.Top(){syntax.end}")
    text = _fill(syntax.file, methods=methods, declarations=declarations, functions=functions)
    return {f"all.{syntax.extension}": text}


def _local(syntax: Syntax, name: str, value: str) -> str:
    return _fill(syntax.local, name=name, value=value) + syntax.end


def _fluent_chain(syntax: Syntax, size: int) -> dict[str, str]:
    return _file(syntax, f"a{'.On()' * size}.Top(){syntax.end}")


def _long_sum(syntax: Syntax, size: int) -> dict[str, str]:
    return _file(syntax, _local(syntax, "x", " + ".join(["a.On()"] * size)))


def _long_condition(syntax: Syntax, size: int) -> dict[str, str]:
    both = " and " if syntax.extension == "py" else " && "
    return _file(syntax, _local(syntax, "x", both.join(["a.On()"] * size)))


def _many_arguments(syntax: Syntax, size: int) -> dict[str, str]:
    return _file(syntax, f"a.Top({', '.join(['a.On()'] * size)}){syntax.end}")


def _else_if_chain(syntax: Syntax, size: int) -> dict[str, str]:
    call = f"a.Top(){syntax.end.strip()}"
    first, other = (_fill(each, body=call) for each in (syntax.branch, syntax.otherwise))
    return _file(syntax, (first + other * size).replace("}\nelse", "} else"))


def _chain_of_variables(syntax: Syntax, size: int) -> dict[str, str]:
    """Each is used in a block of its own."""
    steps = (
        _local(syntax, f"x{n + 1}", f"x{n}.On()")
        + _fill(syntax.branch, body=f"x{n}.Top(){syntax.end.strip()}")
        for n in range(size)
    )
    return _file(syntax, _local(syntax, "x0", "a") + "".join(steps))


def _one_variable(syntax: Syntax, size: int) -> dict[str, str]:
    step = _fill(syntax.branch, body=f"x = a.On(){syntax.end.strip()}") + f"x.Top(){syntax.end}"
    return _file(syntax, _local(syntax, "x", "a") + step * size)


def _one_field(syntax: Syntax, size: int) -> dict[str, str]:
    end = syntax.end.strip()
    methods = (
        _fill(syntax.method, name=f"W{n}", body=f"{syntax.field} = a{end}")
        + _fill(syntax.method, name=f"R{n}", body=f"{syntax.field}.Top(){end}")
        for n in range(size)
    )
    return _file(syntax, "", methods="".join(methods))


def _commented_methods(syntax: Syntax, size: int) -> dict[str, str]:
    body = f"a.Top(){syntax.end.strip()}"
    methods = (syntax.comment + _fill(syntax.method, name=f"M{n}", body=body) for n in range(size))
    return _file(syntax, "", methods="".join(methods))


def _long_comment(syntax: Syntax, size: int) -> dict[str, str]:
    method = _fill(syntax.method, name="M", body=f"a.Top(){syntax.end.strip()}")
    return _file(syntax, "", methods=syntax.comment * size + method)


def _chain_of_aliases(syntax: Syntax, size: int) -> dict[str, str]:
    aliases = (
        _fill(syntax.alias, name=f"T{n + 1}", type=f"T{n}" if n else "A") for n in range(size)
    )
    return _file(syntax, "", f"T{size}", declarations="".join(aliases))


_MAKERS = {
    "fluent chain": (2000, _fluent_chain),
    "long sum": (2000, _long_sum),
    "long condition": (2000, _long_condition),
    "arguments of one call": (5000, _many_arguments),
    "chain of else if": (2000, _else_if_chain),
    "chain of variables": (5000, _chain_of_variables),
    "assignments to one variable": (5000, _one_variable),
    "assignments to one field": (5000, _one_field),
    "commented methods": (10_000, _commented_methods),
    "long comment": (5000, _long_comment),
    "chain of type aliases": (2000, _chain_of_aliases),
}

BODIES: dict[str, tuple[int, Callable[[int], dict[str, str]]]] = {
    f"{language}: {name}": (size, partial(make, syntax))
    for language, syntax in SYNTAXES.items()
    for name, (size, make) in _MAKERS.items()
    if syntax.alias or make is not _chain_of_aliases
}
"""The usual size of each, and what makes it at a size."""
