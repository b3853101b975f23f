"""Include folders from a compilation database."""

import json

from codehop_ingest.languages.c.compile_commands import search_paths


def test_a_windows_command_with_quotes_keeps_its_backslashes():
    command = r'cl -IC:\p\inc -DX="a b" "-IC:\p\my lib" a.c'
    text = json.dumps([{"directory": "C:\\p", "file": "a.c", "command": command}])
    assert search_paths({"compile_commands.json": text}, {"a.c"}) == {"a.c": ["inc", "my lib"]}
