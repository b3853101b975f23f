"""Code in which the ways to a value double at each of 40 steps. Linking it must end."""

import pytest
from annotated import graph_of

DEPTH = 40


def steps(template):
    return "".join(template.format(n=n + 1, m=n) + "\n" for n in range(DEPTH))


def nested(template, innermost):
    for n in range(DEPTH):
        innermost = template.format(innermost, n=n)
    return innermost


PY = "def top(): ...\ndef use(c, x0):\n    top()\n"
TS = "function top() {}\nfunction use(c, x0) { top();\n"
GO = "package a\nfunc top() {}\nfunc use() { top() }\n"
CLASS = "class A { void top() {} void use() { top(); }\n"
C = "void top() {}\nvoid use() { top(); }\n"
RUST = "fn top() {}\nfn used() { top(); }\n"
SOURCES = {
    "tuples.py": PY + steps("    x{n} = (x{m}, x{m})") + "    return x40[0][1].y()",
    "choices.py": PY + steps("    x{n} = x{m}.a if c else x{m}.b") + "    return getattr(c, x40)",
    "names.py": PY + steps("    x{n} = x{m} + '_' + x{m}") + "    return getattr(c, x40)()",
    "imports.py": PY + steps("    x{n} = f'{{x{m}}}.{{x{m}}}'") + "    return __import__(x40)",
    "closures.py": PY + steps("    x{n} = lambda: x{m}() or x{m}()") + "    return x40()",
    "results.py": PY + "def f0(x): return x\n" + steps("def f{n}(x): return f{m}(f{m}([x]))"),
    "diamonds.py": PY
    + "class C0:\n    def m(self): ...\n"
    + steps("class L{n}(C{m}): ...\nclass R{n}(C{m}): ...\nclass C{n}(L{n}, R{n}): ...")
    + "C40().m(); C40().absent()",
    "decorators.py": PY + "def d0(f): return f\n" + steps("@d{m}\n@d{m}\ndef d{n}(f): return f"),
    "exports.py": PY + "a0 = ['use']\n" + steps("a{n} = a{m} + a{m}") + "__all__ = a40",
    "spreads.ts": TS + steps("const x{n} = {{ ...x{m}, ...x{m}, a: x{m} }};") + "x40.a.b(); }",
    "aliases.ts": TS
    + "}\ntype T0 = { m(): void };\n"
    + steps("type T{n} = (T{m} & T{m}) | [T{m}, T{m}];")
    + "export function f(x: T40) { x.m(); x.absent(); }",
    "generics.ts": TS
    + "}\ntype T0<X> = { m(): X };\n"
    + steps("type T{n}<X> = T{m}<T{m}<X>>;")
    + "export function f(x: T40<string>) { x.m().m(); }",
    "callbacks.ts": TS
    + "}\nfunction o(f: (x: string) => any): string;\nfunction o(f: (x: number) => any): number;\n"
    + f"function o(f) {{ return f(1); }}\n{nested('o(x{n} => {0})', 'x0')};",
    "embedded.go": GO
    + "type T0 struct{}\nfunc (T0) M() {}\n"
    + steps("type L{n} struct{{T{m}}}\ntype R{n} struct{{T{m}}}\ntype T{n} struct{{L{n}; R{n}}}")
    + "func f(x T40) { x.M(); x.Absent() }",
    "interfaces.java": CLASS
    + "interface I0<X> { X m(); }\n"
    + steps(
        "interface L{n}<X> extends I{m}<X> {{}} interface R{n}<X> extends I{m}<X> {{}}\n"
        "interface I{n}<X> extends L{n}<X>, R{n}<X> {{}}"
    )
    + "void f(I40<A> x) { x.m().top(); x.absent(); } }",
    "annotations.java": CLASS
    + "@interface L0 {} @interface R0 {}\n"
    + steps("@L{m} @R{m} @interface L{n} {{}} @L{m} @R{m} @interface R{n} {{}}")
    + "@L40 void f() {} }",
    "overloads.java": CLASS
    + "interface F { Object f(A x); } interface G { Object g(String x); }\n"
    + f"A o(F f) {{}} String o(G g) {{}} void f() {{ {nested('o(x{n} -> {0})', 'x0')}; }} }}",
    "overloads.cs": CLASS
    + "T O<T>(Func<A, T> f) {} T O<T>(Func<string, T> f) {}\n"
    + f"void F() {{ {nested('O(x{n} => {0})', 'x0')}; }} }}",
    "macros.c": C + "#define M0(x) x\n" + steps("#define M{n}(x) M{m}(x) M{m}(x)") + "M40(int a;)",
    "templates.cpp": C
    + "template <class X> struct T0 { void m(); };\n"
    + steps("template <class X> struct T{n} : T{m}<X*>, T{m}<X&> {{}};")
    + "void f(T40<int> x) { x.m(); x.absent(); }",
    "traits.rs": RUST
    + "trait T0 { fn m(&self) {} }\n"
    + steps("trait L{n}: T{m} {{}} trait R{n}: T{m} {{}} trait T{n}: L{n} + R{n} {{}}")
    + "fn f<X: T40>(x: X) { x.m(); x.absent(); }",
    "macros.rs": RUST
    + "macro_rules! m0 { () => { top(); } }\n"
    + steps("macro_rules! m{n} {{ () => {{ m{m}!(); m{m}!(); }} }}")
    + "fn f() { m40!(); }",
}


@pytest.mark.parametrize("path", SOURCES)
def test_linking_ends_and_keeps_the_rest(path):
    edges = graph_of({path: SOURCES[path] + "\n"}).edges
    assert any(edge.type == "CALLS" and edge.target.endswith("top") for edge in edges)
