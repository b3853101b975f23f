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
