"""Commits, pull requests and what they touched, from real repositories."""

import pytest
from folders import git, write

from codehop import CodeGraph
from codehop_ingest import inputs
from codehop_ingest.changes import history
from codehop_ingest.changes.history import edits
from codehop_ingest.changes.history.objects import Objects
from codehop_ingest.changes.history.pull_requests import pull_request_in
from codehop_ingest.pipeline import ingest
from codehop_queries.errors import RequestError


def cart(total=1, clear=2, above=""):
    return (
        f"{above}class Cart:\n    size = 0\n\n"
        f"    def total(self):\n        return {total}\n\n"
        f"    def clear(self):\n        return self.total() + {clear}\n"
    )


def start(root, *files):
    git(write(root), "init", "-q", "-b", "main")
    save(root, "first", *files)
    return root


def save(root, message, *files, author="test"):
    git(write(root, *files), "add", "--all")
    git(root, "commit", "-q", "--allow-empty", "-m", message, f"--author={author} <a@b.invalid>")


def merge(root, branch, message):
    git(root, "merge", "-q", "--no-ff", "-m", message, branch)


def events(root, commits=50, **options):
    """Properties by title, or by `#number`, with the ids that each touches."""
    ingested = ingest(root, history_commits=commits, **options)
    assert ingested.warnings == []
    graph = ingested.graph
    return {
        node.properties["title" if node.label == "Commit" else "name"]: node.properties
        | {"touches": {edge.target for edge in graph.edges if edge.source == node.id}}
        for node in graph.nodes
        if node.label in ("Commit", "PullRequest")
    }


def touched(root, **options):
    return {title: event["touches"] for title, event in events(root, **options).items()}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Merge pull request #12 from team/fix\nFix it", (12, "Fix it")),
        ("Merge pull request #12 from team/fix", (12, "")),
        ("Fix it (#12)\n* one\n* two", (12, "Fix it")),
        ("Fix it (#12) (#15)", (15, "Fix it (#12)")),
        (
            "Merge branch 'a' into 'main'\nFix it\nCloses #3\nSee merge request g/p!12",
            (12, "Fix it"),
        ),
        ("Merge branch 'a' into 'main'\nSee merge request !12", (12, "")),
        ("Fix it\nSee merge request https://git.invalid/g/p/-/merge_requests/12", (12, "Fix it")),
        ("Fix it (g/p!12)", (12, "Fix it")),
        ("Merged in fix (pull request #12)\nFix it\nApproved-by: test", (12, "Fix it")),
        ("Merge pull request #12 in P/r from fix to main\n* commit 'abc':\nOne", (12, "")),
        ("Pull request #12: Fix it\nMerge in P/r from fix to main", (12, "Fix it")),
        ("Merged PR 12: Fix it\nRelated work items: #3", (12, "Fix it")),
        ("Merge pull request 12 from fix into main", (12, "")),
        ("Merge pull request 'Fix it' (#12) from fix into main", (12, "Fix it")),
        ('Revert "Fix it (#12)"', None),
        ("Fixed #12 -- a ticket, not a pull request", None),
        ("Merge branch 'main' into fix", None),
        (f"Fix it (#{'9' * 30})", None),
        ("", None),
    ],
)
def test_messages_give_number_and_title(message, expected):
    assert pull_request_in(message.splitlines()) == expected


def test_a_commit_touches_what_lay_on_its_lines_at_the_time(tmp_path):
    start(tmp_path, {"cart.py": cart()})
    save(tmp_path, "total", {"cart.py": cart(total=5)})
    above = "def tax():\n    a = 1\n    b = 2\n    c = 3\n    return a\n\n"
    save(tmp_path, "tax", {"cart.py": cart(total=5, above=above)})
    save(tmp_path, "shorter", {"cart.py": cart(total=5, above=above.replace("    b = 2\n", ""))})
    save(tmp_path, "endings", {"cart.py": (tmp_path / "cart.py").read_text().replace("\n", "\r\n")})
    save(tmp_path, "words", {"README.md": "words"})
    members = {f"cart.py::Cart{each}" for each in ("", ".size", ".total", ".clear")}
    assert touched(tmp_path) == {
        "first": {"cart.py", *members},
        "total": {"cart.py", "cart.py::Cart.total"},
        "tax": {"cart.py", "cart.py::tax"},
        "shorter": {"cart.py", "cart.py::tax"},
        "endings": {"cart.py"},
        "words": set(),
    }


@pytest.mark.parametrize(
    ("path", "text", "symbol"),
    [
        ("a.go", "package a\ntype T struct{}\nfunc (t T) F() int {\n return @\n}\n", "T.F"),
        ("a.ts", "export class T {\n f() {\n  return @\n }\n g() {}\n}\n", "T.f"),
        ("T.java", "class T {\n void f() {}\n int f(int a) {\n  return @;\n }\n}\n", "T.f(int)"),
    ],
)
def test_other_languages(tmp_path, path, text, symbol):
    start(tmp_path, {path: text.replace("@", "1")})
    save(tmp_path, "edit", {path: text.replace("@", "2")})
    assert touched(tmp_path)["edit"] == {path, f"{path}::{symbol}"}


def test_renames_are_followed_and_a_reused_path_inherits_nothing(tmp_path):
    start(tmp_path, {"a.py": cart()})
    save(tmp_path, "total", {"a.py": cart(total=5)})
    git(tmp_path, "mv", "a.py", "b b.py")
    save(tmp_path, "move")
    git(tmp_path, "mv", "b b.py", "é.py")
    save(tmp_path, "move and edit", {"é.py": cart(total=5, clear=6)})
    save(tmp_path, "another", {"a.py": cart()})
    found = touched(tmp_path)
    assert found["total"] == {"é.py", "é.py::Cart.total"}
    assert found["move"] == {"é.py"}
    assert found["move and edit"] == {"é.py", "é.py::Cart.clear"}


@pytest.fixture
def branches(tmp_path):
    """A branch edits a file that main renames and edits meanwhile. The project is in `app/`."""
    root = start(tmp_path / "origin", {"app/a.py": cart()}, "other/x.py")
    git(root, "switch", "-q", "-c", "fix")
    save(root, "on the branch", {"app/a.py": cart(total=5)}, author="branch author")
    git(root, "switch", "-q", "main")
    git(root, "mv", "app/a.py", "app/b.py")
    save(root, "Move it (#6)", {"app/b.py": cart(clear=7)})
    merge(root, "fix", "Merge pull request #7 from team/fix\n\nFix the total")
    git(root, "switch", "-q", "-c", "more")
    save(root, "more", {"app/b.py": cart(total=8, clear=7)})
    git(root, "switch", "-q", "main")
    merge(root, "more", "Merge pull request #8 from team/more")
    save(root, "Elsewhere (#9)", "other/y.py")
    return root


@pytest.mark.parametrize(("folder", "file"), [(".", "app/b.py"), ("app", "b.py")])
def test_a_pull_request_touches_what_its_branch_changed(branches, folder, file):
    found = events(branches / folder)
    total, clear = {file, f"{file}::Cart.total"}, {file, f"{file}::Cart.clear"}
    for name in ("#7", "on the branch", "#8", "more"):
        assert found[name]["touches"] == total
    assert found["#6"]["touches"] == found["Move it (#6)"]["touches"] == clear
    assert (found["#7"]["title"], found["#7"]["author"]) == ("Fix the total", "branch author")
    assert found["#7"]["time"].endswith("+00:00")
    assert found["#8"]["title"] == "more"
    numbers = {
        title: each["pull_request"] for title, each in found.items() if "pull_request" in each
    }
    outside = {"Elsewhere (#9)": 9} if folder == "." else {}
    assert numbers == {"on the branch": 7, "Move it (#6)": 6, "more": 8, **outside}
    assert ("#9" in found) == (folder == ".")


def test_the_window_is_bounded_and_can_be_closed(branches):
    assert set(touched(branches, commits=1)) == {"Elsewhere (#9)", "#9"}
    assert touched(branches, commits=0) == {}


def test_a_shallow_boundary_touches_nothing_until_the_clone_is_deepened(branches, tmp_path):
    git(tmp_path, "clone", "-q", "--depth=2", branches.as_uri(), "clone")
    clone, cache = tmp_path / "clone", tmp_path / "cache"
    found = events(clone, cache_folder=cache)
    assert (found["#8"]["touches"], found["#8"]["incomplete"]) == (set(), "shallow")
    assert found["#9"]["touches"] == {"other/y.py", "other/y.py::f"}
    git(clone, "fetch", "-q", "--unshallow")
    assert events(clone, cache_folder=cache) == events(branches)


def test_a_partial_clone_gets_a_graph_and_a_warning(branches, tmp_path):
    git(branches, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", "--filter=blob:none", branches.as_uri(), "clone")
    ingested = ingest(tmp_path / "clone", history_commits=50)
    assert "has no history" in ingested.warnings[0]
    assert "app/b.py::Cart" in {node.id for node in ingested.graph.nodes}


def test_no_git_and_no_commit_are_no_history(tmp_path):
    assert touched(write(tmp_path, "a.py")) == {}
    git(tmp_path, "init", "-q")
    assert touched(tmp_path) == {}


def test_an_import_of_many_files_touches_none(tmp_path):
    start(tmp_path, *(f"m{n}.py" for n in range(history.MOST_FILES + 1)))
    first = events(tmp_path)["first"]
    assert (first["touches"], first["incomplete"]) == (set(), "too_large")


def test_odd_versions_and_messages_do_no_harm(tmp_path):
    start(tmp_path, {"a.py": b"\0\1\2" * 50})
    save(tmp_path, "text", {"a.py": cart()})
    (tmp_path / ".git/message").write_bytes(b"caf\xe9")
    git(tmp_path, "config", "i18n.commitEncoding", "latin-1")
    git(tmp_path, "commit", "-q", "--allow-empty", "-F", ".git/message")
    git(tmp_path, "commit", "-q", "--allow-empty", "--allow-empty-message", "-m", "")
    assert touched(tmp_path) == {"first": {"a.py"}, "text": {"a.py"}, "café": set(), "": set()}


def test_no_program_of_the_repository_runs(branches, tmp_path):
    expected = events(branches)
    program = write(tmp_path, {"program": f"#!/bin/sh\ntouch {tmp_path}/ran\n"}) / "program"
    program.chmod(0o755)
    write(branches, {".git/info/attributes": "* diff=odd filter=odd\n"})
    keys = "diff.external diff.odd.textconv diff.odd.command filter.odd.smudge filter.odd.clean"
    for key in [*keys.split(), "gpg.program", "core.pager", "core.fsmonitor"]:
        git(branches, "config", key, str(program))
    git(branches, "config", "log.showSignature", "true")
    git(branches, "config", "diff.renames", "false")
    assert events(branches) == expected
    assert not (tmp_path / "ran").exists()


def test_a_second_run_compares_and_parses_nothing(branches, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    first = events(branches, cache_folder=cache)
    with monkeypatch.context() as patch:
        for owner, name in [(Objects, "changes"), (Objects, "newest"), (edits, "run_jobs")]:
            patch.setattr(owner, name, None)
        assert events(branches, cache_folder=cache) == first
    git(branches, "mv", "app/b.py", "app/c.py")
    save(branches, "again")
    assert events(branches, cache_folder=cache) == events(branches)


def test_new_history_code_does_not_use_the_old_results(branches, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    first = events(branches, cache_folder=cache)
    monkeypatch.setattr(inputs, "_code_fingerprint", lambda: "another")
    monkeypatch.setattr(edits, "_differing", lambda old, new: [])
    assert events(branches, cache_folder=cache) == events(branches) != first


def test_updates_equal_a_fresh_index_and_count_only_changed_files(branches, settings, project):
    def stored():
        text = "MATCH (n:Commit|PullRequest {project: $p}) RETURN properties(n) ORDER BY n.id"
        return graph.export(project), graph.cypher(text, {"p": project})["rows"]

    with CodeGraph(settings.model_copy(update={"history_commits": 4})) as graph:
        assert graph.index(branches, project)["changed_files"] == 3
        save(branches, "words", {"README.md": "words"})
        assert graph.index(branches, project)["changed_files"] == 0
        save(branches, "no clearing", {"app/b.py": cart().partition("    def clear")[0]})
        assert graph.index(branches, project)["changed_files"] == 1
        updated = stored()
        graph.remove(project)
        graph.index(branches, project)
        assert stored() == updated
        assert len(updated[1]) == 5


def test_other_answers_are_the_same_with_history(branches, settings, project):
    def answers(commits):
        with CodeGraph(settings.model_copy(update={"history_commits": commits})) as graph:
            graph.index(branches, project)
            with pytest.raises(RequestError) as unknown:
                graph.trace_path("#70", project=project)
            overview = graph.overview(project=project)
            return [
                str(unknown.value),
                {key: overview[key] for key in overview.keys() - {"indexed_at", "nodes", "edges"}},
                graph.trace_path("total", project=project, direction="any"),
                graph.rank("total", project=project),
                graph.dead_code(project=project),
                graph.impact("total", project=project),
                graph.search("total", project=project, mode="words")["nodes"],
                graph.symbols(project=project),
            ]

    assert answers(0) == answers(50)
    with CodeGraph(settings) as graph:
        trace = graph.trace_path(
            "total", project=project, direction="inbound", edge_types="TOUCHES"
        )
        assert {"pr:7", "pr:8"} < {node["id"] for node in trace["nodes"]}
        trace = graph.trace_path("#6", project=project, direction="outbound", edge_types="TOUCHES")
        assert {node["name"] for node in trace["nodes"]} == {"b.py", "clear"}
        assert graph.rank("#6", project=project)["nodes"] == []
