"""Manifests give the same result however they are saved, and a malformed one stops nothing."""

import json
import subprocess
import sys

import pytest
from annotated import graph_of

from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.languages.registry import REGISTRY
from codehop_ingest.pipeline import ingest

POM = """<project{namespace}>{comment}
  <parent><groupId>com.acme</groupId><artifactId>all</artifactId></parent>
  <distributionManagement><relocation><artifactId>moved</artifactId></relocation></distributionManagement>
  <artifactId>
    ledger
  </artifactId>
  <name>Bj&oslash;rn &amp; Zo\xeb</name>
  <dependencies><dependency><groupId>org.kit</groupId><artifactId>tools</artifactId></dependency>
  </dependencies>
</project>"""
CSPROJ = """<Project{namespace}>{comment}
  <PropertyGroup><PackageId>Acme.Ledger</PackageId><Authors>Zo\xeb</Authors></PropertyGroup>
  <ItemGroup><PackageReference Condition="'$(N)' > '1'" Include='Kit.Tools' /></ItemGroup>
</Project>"""
XML = {
    "java": ("pom.xml", POM, "A.java", "package a; public class A {}"),
    "csharp": ("A.csproj", CSPROJ, "A.cs", "namespace a; public class A {}"),
}
EXPECTED = {
    "java": ("com.acme:ledger", ["*:tools", "org.kit:*", "org.kit:tools"]),
    "csharp": ("acme.ledger", ["kit.tools"]),
}
COMMENT = '<!-- <dependency><groupId>old</groupId></dependency> <Reference Include="Old" /> -->'


@pytest.mark.parametrize("language", XML)
@pytest.mark.parametrize(
    ("start", "namespace", "comment", "encoding"),
    [
        ("", "", "", "utf-8"),
        ("", ' xmlns="urn:example:build"', COMMENT, "utf-8"),
        ('<?xml version="1.0" encoding="utf-8"?>\r\n', "", "", "utf-8-sig"),
        ('<?xml version="1.0" encoding="utf-16"?>\r\n', "", "", "utf-16"),
        ('\n<?xml version="1.0" encoding="ISO-8859-1"?>\n' + COMMENT, "", "", "latin-1"),
    ],
)
def test_xml_is_read_however_it_is_saved(tmp_path, language, start, namespace, comment, encoding):
    manifest, template, source, code = XML[language]
    text = start + template.format(namespace=namespace, comment=comment)
    (tmp_path / manifest).write_bytes(text.encode(encoding))
    (tmp_path / source).write_text(code)
    exports = ingest(tmp_path).graph.interface.exports
    name, required = EXPECTED[language]
    assert exports.libraries[language].modules["a"].distributions == (name,)
    assert exports.requires[language] == required


def test_the_name_of_a_packages_author_is_not_the_packages():
    manifest = json.dumps({"author": {"name": "express"}, "name": "shop"})
    source = "const app = require('express')();\napp.get('/a', function list() {});\n"
    graph = graph_of({"package.json": manifest, "app.js": source})
    assert [n.properties["name"] for n in graph.nodes if n.label == "Route"] == ["GET /a"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<a><b></a>",
        "<a>&unknown;\ufffe</a>",
        "<a>" * 5000 + "</a>" * 5000,
        "[" * 5000,
        "project = 1\ntool = [1]\npackage = 2\n",
        '{"name": {"a": 1}, "main": 2, "scripts": [3], "exports": null}',
    ],
    ids=lambda text: text[:12],
)
def test_a_malformed_manifest_leaves_every_language_indexed(text):
    names = [each.replace("*", "a") for files in REGISTRY.values() for each in files.manifests]
    sources = {f"a{files.extensions[0]}": "" for files in REGISTRY.values()}
    graph = graph_of({name: text for name in names if name != "setup.py"} | sources)
    assert {node.id for node in graph.nodes if node.label == "File"} == set(sources)


def test_every_language_has_an_ecosystem_whose_package_loads_no_resolver():
    assert all(ecosystem_of(name).conventions for name in REGISTRY)
    imports = "".join(f"import codehop_ingest.ecosystems.{name}\n" for name in REGISTRY)
    check = "import sys; sys.exit('codehop_ingest.resolve' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", imports + check], check=False).returncode == 0
