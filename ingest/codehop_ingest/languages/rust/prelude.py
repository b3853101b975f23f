"""The names by which the lowering and the rules refer to stubs/std.prelude.rs."""

from typing import Final

# Types that Rust writes with punctuation, or not at all. An array counts as a slice.
SLICE: Final = "slice"
TUPLE: Final = "tuple"
UNIT: Final = "unit"
RANGE: Final = "range"
CLOSED_RANGE: Final = "RangeInclusive"
INTEGER: Final = "integer"
FLOAT: Final = "float"

INTEGERS: Final = tuple(f"{sign}{width}" for sign in "iu" for width in (8, 16, 32, 64, 128, "size"))
FLOATS: Final = ("f32", "f64")

# Members that stand for syntax.
HELD: Final = "__value__"
ERROR: Final = "__error__"
OUTPUT: Final = "__output__"
SLICED: Final = "__sliced__"
FILLED: Final = "__filled__"
CONSTRUCTOR: Final = "%new"

AWAIT: Final = "await"
DEREF: Final = "deref"
ARITHMETIC: Final = {
    "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem",
    "&": "bitand", "|": "bitor", "^": "bitxor", "<<": "shl", ">>": "shr",
}  # fmt: skip
UNARY: Final = {"-": "neg", "!": "not"}

PLAIN_NAMES: Final = frozenset({
    "assert", "assert_eq", "assert_ne", "cfg", "column", "compile_error", "concat", "dbg",
    "debug_assert", "debug_assert_eq", "debug_assert_ne", "drop", "env", "eprint", "eprintln",
    "file", "format", "format_args", "include", "include_bytes", "include_str", "line", "matches",
    "module_path", "option_env", "panic", "print", "println", "size_of", "size_of_val", "align_of",
    "stringify", "thread_local", "todo", "try", "unimplemented", "unreachable", "vec", "write",
    "writeln", "AsMut", "AsRef", "Copy", "Debug", "Drop", "Eq", "Extend", "Fn", "FnMut", "FnOnce",
    "Hash", "Ord", "PartialEq", "PartialOrd", "Send", "Sized", "Sync", "Unpin",
})  # fmt: skip
"""The standard macros, functions and traits that carry no type, and so need no stub."""

MARKERS: Final = frozenset({
    "Clone", "Copy", "Debug", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd", "RefUnwindSafe",
    "Send", "Sized", "Sync", "Unpin", "UnwindSafe",
})  # fmt: skip
"""The standard traits that say nothing of a value as bounds."""


def variant_field(variant: str, field: str | int) -> str:
    """The hidden member that has the type of a field of one variant, or of a tuple struct."""
    return f"{variant}.{field}"
