"""The names that a front end passes over are found, and an update sees them as a build does."""

import pytest
from edits import Edited

from codehop_ingest.extract.worker import facts_of

LONG = "word " * 1000


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.py", 'def spare(): pass\n# spare()\nx = "{}"\n'),
        ("a.ts", "function spare() {{}}\n// spare()\nconst x = `{}`\n"),
        ("a.go", "package a\nfunc spare() {{}}\n// spare()\nvar x = `{}`\n"),
        ("A.java", 'class A {{ void spare() {{}} /* spare() */ String x = "{}"; }}'),
        ("A.cs", 'class A {{ void spare() {{}} /* spare() */ string x = @"{}"; }}'),
        ("a.rs", 'fn spare() {{}}\n// spare()\nconst X: &str = r#"{}"#;\n'),
        ("a.cpp", 'void spare() {{}}\n// spare()\nconst char *x = "{}";\n'),
    ],
)
def test_a_long_string_names_what_it_spells_as_code(path, template):
    def unread(text):
        facts = facts_of(path, template.format(text).encode())
        return {*facts.unread_names, *facts.unread_words}

    assert "spare" in unread(f"{LONG} spare()")
    assert "spare" not in unread(f"{LONG} spare")


def test_an_update_sees_the_first_and_the_last_unread_use():
    project = Edited({"a.ts": "class Shape {}\nfunction f() {\n  g.call(this)\n}\n"})
    before = dict(project.rows)
    project.replace("a.ts", "call(", "call<Shape>(")
    assert project.rows["a.ts::Shape"] != before["a.ts::Shape"]
    project.replace("a.ts", "<Shape>", "")
    assert project.rows == before
