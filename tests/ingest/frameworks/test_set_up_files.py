"""The files that a JavaScript runner's settings load before each test file."""

import pytest
from annotated import graph_of

FILES = {"web/a.test.js": "test('a', () => {});", "web/test/up.js": "", "web/node.js": ""}


@pytest.mark.parametrize(
    ("name", "text", "is_loaded"),
    [
        ("jest.config.js", "module.exports = {setupFiles: [require.resolve('./test/up')]}", True),
        ("jest.config.js", "const setupFiles = ['./test/up'];\nx = {setupFiles, a: 1}", True),
        ("jest.config.json", '{"rootDir": "test", "globalSetup": "<rootDir>/up.js"}', True),
        ("vitest.config.ts", "export default {test: {setupFiles: `${here}/test/up.js`}}", True),
        ("vite.config.ts", "export default {test: {globalSetup: join(here, 'test/up')}}", True),
        (".mocharc.yml", "require:\n  - ts-node/register\n  - test/up.js\nspec: node.js", True),
        ("package.json", '{"mocha": {"require": ["test/up"]}}', True),
        ("package.json", '{"scripts": {"test": "mocha -r ./test/up.js"}}', True),
        ("package.json", '{"mocha": {}, "exports": {"require": "./test/up.js"}}', False),
        ("vitest.config.ts", "x = {test: {environment: 'node', exclude: ['test/up.js']}}", False),
    ],
)
def test_each_way_to_name_one(name, text, is_loaded):
    edges = graph_of(FILES | {f"web/{name}": text}).edges
    loaded = [(e.source, e.target) for e in edges if e.properties.get("indirect") == "setup"]
    assert loaded == [("web/a.test.js", "web/test/up.js")] * is_loaded
