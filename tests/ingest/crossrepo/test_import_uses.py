"""The external names that a project's interface says it uses."""

from annotated import graph_of


def test_each_write_to_an_external_object_names_its_own_member():
    source = (
        "const kit = require('kit');\n"
        "function save(fresh) {\n"
        "  const token = fresh ? kit.open() : JSON.parse('{}').tokens.find(1);\n"
        + "".join(f"  token.field{n} = 1;\n" for n in range(50))
        + "}\n"
    )
    uses = graph_of({"a.js": source}).interface.imports.uses["typescript"]
    written = [(use.line, use.names) for use in uses if use.line > 3]
    assert sorted(written) == [(n + 4, (f"kit.open().field{n}",)) for n in range(50)]


def test_a_library_that_has_a_stub_is_used_by_its_own_names():
    source = (
        "from django.db import models\n"
        "from django.shortcuts import get_object_or_404\n"
        "class Order(models.Model): ...\n"
        "def show(): get_object_or_404(Order)\n"
    )
    uses = graph_of({"a.py": source}).interface.imports.uses["python"]
    named = {(use.line, use.names[0]) for use in uses}
    assert {(3, "django.db.models.Model"), (4, "django.shortcuts.get_object_or_404")} <= named
