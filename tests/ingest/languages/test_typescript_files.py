"""TypeScript and JavaScript files as wholes: which are skipped, which are tests."""

import pytest
from annotated import graph_of

from codehop_ingest.languages.typescript import LANGUAGE
from codehop_ingest.languages.typescript.testing import is_case, is_test_file
from codehop_ingest.pipeline import ingest

DENSE = "function a(b){return b&&c(b)};var d=e=>e+1;if(d){a(d)};" * 60


def facts(path, text):
    return LANGUAGE.extract(path, text.encode())


def test_minified_files_are_marked_and_calls_into_them_resolve(tmp_path):
    files = {
        "bundle.js": f"/*! a licence */\n{DENSE}\n",
        "small.min.js": "export function a(){a()}\n",
        "huge.min.js": "a();" * 200_000,
        "main.js": 'import { a } from "./small.min.js";\na();\n',
        "data.js": f'export const image = "{"QUJD" * 5000}";\n',
        "table.js": f"export const table = [{'[1,2,3],' * 2000}];\n",
        "one_long_line.js": "function readable() {\n  return 1;\n}\n" * 200 + DENSE,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = ingest(tmp_path)
    skipped = {each.file: each.reason for each in result.skipped}
    assert skipped == {"huge.min.js": "minified file"}
    marks = {n.id: n.properties.get("generated") for n in result.graph.nodes if n.label == "File"}
    own = dict.fromkeys(("data.js", "table.js", "one_long_line.js", "main.js"))
    assert marks == own | {"bundle.js": "minified", "small.min.js": "minified"}
    callers = [
        e.source for e in result.graph.edges if (e.type, e.target) == ("CALLS", "small.min.js::a")
    ]
    assert callers == ["main.js"]


def test_xml_that_is_named_like_typescript_is_skipped_and_listed(tmp_path):
    files = {
        "de.ts": '\ufeff<?xml version="1.0"?>\r\n<!DOCTYPE TS>\r\n<TS language="de"></TS>',
        "fr.ts": '<!DOCTYPE TS>\n<TS language="fr"></TS>',
        "tiles.tsx": '<?xml version="1.0"?>\n<tileset name="grass"/>',
        "feed.ts": "export const head = '<?xml version=\"1.0\"?>';",
        "page.tsx": "<main></main>;",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    skipped = {each.file: each.reason for each in ingest(tmp_path).skipped}
    assert skipped == dict.fromkeys(["de.ts", "fr.ts", "tiles.tsx"], "XML file")


@pytest.mark.parametrize(
    "path", ["a.spec.ts", "src/a.test.jsx", "src/__tests__/a.ts", "test/a.js", "a.e2e-spec.ts"]
)
def test_test_files(path):
    assert is_test_file(path)


@pytest.mark.parametrize(
    "path", ["latest.ts", "src/inspect.js", "src/testing/a.ts", "contest/a.ts"]
)
def test_files_that_only_look_like_tests(path):
    assert not is_test_file(path)


def test_a_case_is_told_from_a_group():
    source = 'describe("a", () => { it.only("b", () => {}); }); test.describe("c", () => {});'
    assert [each.name for each in facts("a.spec.ts", source).definitions if is_case(each)] == ["b"]


@pytest.mark.parametrize(
    "source",
    [
        'export type * from "./a";',
        "interface Box<in out T> {}",
        "abstract class A extends B { abstract override name: string }",
        "interface F {\n  (a: A): B\n  <T>(a: T): T\n}",
    ],
)
def test_valid_syntax_that_the_grammar_lacks_is_no_problem(source):
    assert facts("a.ts", source).problems == []


def test_what_stands_around_a_syntax_error_is_read():
    found = facts("a.ts", "function before() {}\nconst = = 1;\nfunction after() {}\n")
    assert found.problems == ["syntax error at line 2"]
    assert {"before", "after"} <= {each.name for each in found.definitions}


def test_signatures_and_docs():
    source = """
/** Adds up. */
export const total = async (items: Item[]): Promise<number> => 0;

export class Cart {
  /** Empties it. */
  @logged
  clear(all = true): void {}
}
"""
    nodes = {node.id: node.properties for node in graph_of({"shop/index.ts": source}).nodes}
    total, clear = nodes["shop/index.ts::total"], nodes["shop/index.ts::Cart.clear"]
    assert total["signature"] == "export const total = async (items: Item[]): Promise<number>"
    assert (total["doc"], total["qualified_name"]) == ("Adds up.", "shop.total")
    assert (clear["signature"], clear["doc"]) == ("clear(all = true): void", "Empties it.")
    assert (clear["first_line"], clear["line"]) == (7, 8)


def test_the_stubs_parse():
    stubs = sorted(LANGUAGE.rules.stubs.iterdir())
    assert stubs
    assert [path.name for path in stubs if facts(path.name, path.read_text()).problems] == []
