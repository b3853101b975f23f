"""From diffs and patches to changed symbols. No database is needed."""

import os
import subprocess

import pytest
from folders import commit, git, repository, write
from impact_cases import SHOP, edited

from codehop_ingest.changes.diff import Checkout, Indexed, changes_in_patch, changes_since, renames
from codehop_ingest.changes.diff.patches import parse_patch
from codehop_queries.errors import RequestError

PRICES, CART = "shop/prices.py", "shop/cart.py"
TAX_EDIT = edited(PRICES, "amount * RATE", "amount * RATE + 1")
BY_WILDCARD = "C", "uses the changed import of *"
TAX = {("shop/prices.py::tax", "modified")}


@pytest.fixture
def root(tmp_path):
    return repository(tmp_path / "shop", SHOP)


def found(changes):
    return {(each.node.id, each.change) for each in changes.symbols}


def since(root, revision="HEAD"):
    return changes_since(Checkout(root), revision)


def in_patch(root, patch):
    return changes_in_patch(
        patch, Checkout(root) if root else None, Indexed(SHOP, lambda path: None)
    )


def diff(root, *options):
    return git(root, "diff", *options) + "\n"


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (PRICES, "import math\n", '"""Doc."""\n# A note.\n\n\nimport math\n', set()),
        (PRICES, "RATE = 2", "RATE = 3", {("RATE", "modified", "")}),
        (PRICES, "def tax(amount)", "def tax(amount, b)", {("tax", "modified", "signature")}),
        (PRICES, "def tax", "@cache\ndef tax", {("tax", "modified", "decorators")}),
        (PRICES, "def tax", "def levy", {("tax", "renamed", ""), ("levy", "added", "")}),
        (PRICES, "\n\ndef unused():\n    return 0\n", "", {("unused", "deleted", "")}),
        (PRICES, "import math", "import math\nimport os", {(PRICES, "modified", "imports added")}),
        (
            PRICES,
            "import math",
            "import cmath as math",
            {
                (PRICES, "modified", "imports"),
                ("rounded", "modified", "uses the changed import of math"),
            },
        ),
        (
            PRICES,
            "RATE = 2\n",
            "RATE = 2\nprint(RATE)\n",
            {
                (PRICES, "modified", "top-level code"),
                ("RATE", "modified", "named in changed top-level code"),
            },
        ),
        (CART, '"cart"', '"basket"', {("Cart.label", "modified", "")}),
        (CART, "GiftCart(Cart)", "GiftCart(Cart, dict)", {("GiftCart", "modified", "")}),
        (CART, "    pass", "    def label(self): ...", {("GiftCart.label", "added", "")}),
    ],
)
def test_an_edit_changes_just_its_symbols(root, path, old, new, expected):
    write(root, edited(path, old, new))
    for changes in (since(root), in_patch(root, diff(root)), in_patch(root, diff(root, "-U0"))):
        rows = {(c.node.id.split("::")[-1], c.change, c.detail) for c in changes.symbols}
        assert rows == expected


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("a.c", "#include <a.h>", "#include <a.h>\n#include <b.h>", {("a.c", "imports added")}),
        ("a.c", '#include "a.h"', '#include "b.h"', {("a.c", "imports")}),
        ("a.c", '#include "a.h"', '#include  "a.h" // for g', set()),
        ("a.c", "#include <a.h>", "#include <a.h>\n#pragma pack(1)", {("a.c", "top-level code")}),
        ("a.cc", "using a::b;", "using a::b;\nusing a::c;", {("a.cc", "imports added")}),
        ("a.cc", "using namespace a;", "using namespace b;", {("a.cc", "imports")}),
        ("a.cc", "struct S : B {\n};", "struct S : B {\nusing B::g;\n};", {("S", "")}),
        ("a.cs", "using A;", "using A;\nusing B;", {("a.cs", "imports"), BY_WILDCARD}),
        ("a.cs", "using A;", "global using static B.C;", {("a.cs", "imports"), BY_WILDCARD}),
    ],
)
def test_include_and_using_are_imports(tmp_path, path, old, new, expected):
    rest = "\nclass C {}\n" if path.endswith(".cs") else "\nvoid f() {}\n"
    root = repository(tmp_path / "root", {path: old + rest})
    changes = since(write(root, {path: new + rest})).symbols
    assert {(each.node.id.split("::")[-1], each.detail) for each in changes} == expected


def test_a_revision_means_its_merge_base(root):
    git(root, "branch", "trunk")
    commit(write(root, TAX_EDIT))
    git(root, "checkout", "-q", "trunk")
    commit(write(root, edited(CART, '"cart"', '"basket"')))
    git(root, "checkout", "-q", "-")
    assert found(since(root, "trunk")) == TAX


def test_moved_deleted_untracked_and_unread_files(root):
    (root / PRICES).rename(root / "shop/costs.py")
    (root / "tests/test_shop.py").unlink()
    write(root, "shop/new.py", {"logo.png": b"\x89PNG\0\0", "a.rb": "", "b.py": b"\0\1\2" * 99})
    changes = since(root)
    assert found(changes) >= {
        ("shop/prices.py::tax", "renamed"),
        ("shop/costs.py::tax", "added"),
        ("shop/new.py::f", "added"),
        ("tests/test_shop.py::test_total", "deleted"),
    }
    assert dict(changes.unmapped) == {
        "logo.png": "not source code",
        "a.rb": "language not read yet: Ruby",
        "b.py": "binary file",
    }
    git(root, "add", "--all")
    patched = in_patch(root, diff(root, "--cached", "-M", "--binary"))
    assert found(patched) == found(changes)
    assert dict(patched.unmapped).keys() == dict(changes.unmapped).keys()


def test_a_touched_file_or_new_line_ends_change_nothing(root):
    write(root, {"notes.txt": "a\n"})
    commit(root)
    write(root, {"notes.txt": "a\n", PRICES: SHOP[PRICES].replace("\n", "\r\n")})
    changes = since(root)
    assert (changes.symbols, changes.unmapped) == ([], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_patch_may_be_saved_by_any_shell(root, encoding):
    patch = diff(write(root, TAX_EDIT)).replace("\n", "\r\n").encode(encoding)
    assert found(in_patch(root, patch)) == TAX


@pytest.mark.parametrize("state", [SHOP, TAX_EDIT])
def test_a_plain_diff_fits_the_tree_before_or_after_it_with_lines_moved(tmp_path, state):
    write(tmp_path / "old", SHOP)
    write(tmp_path / "new", SHOP, TAX_EDIT)
    patch = subprocess.run(["diff", "-ru", "old", "new"], cwd=tmp_path, capture_output=True).stdout
    root = write(tmp_path / "tree", SHOP, {PRICES: "#\n" * 9 + state[PRICES]})
    assert found(in_patch(root, patch)) == TAX


def test_spaces_at_the_ends_of_a_patchs_lines_do_no_harm(root):
    write(root, TAX_EDIT)
    assert found(in_patch(root, diff(root).replace("\n", " \n"))) == TAX


def test_with_no_text_at_hand_a_patch_gives_its_old_lines(root):
    changes = in_patch(None, diff(write(root, TAX_EDIT)))
    assert (changes.symbols, changes.lines) == ([], {PRICES: {12}})


def test_odd_file_names_and_content_that_looks_like_a_header(tmp_path):
    name = "my döcs/a b.py"
    root = repository(tmp_path, {name: 'def f():\n    return """\n-- a/x\n"""\n'})
    write(root, {name: 'def f():\n    return """\n++ b/x\n"""'})
    for options in ([], ["--no-prefix"], ["--color"]):
        assert found(in_patch(root, diff(root, *options))) == {(f"{name}::f", "modified")}


def test_a_mailed_series_with_a_rename_and_a_binary_file(root):
    commit(write(root, TAX_EDIT, {"logo.png": b"\x89PNG\0\0"}))
    git(root, "mv", CART, "shop/my cart.py")
    commit(root)
    changes = in_patch(root, git(root, "format-patch", "--stdout", "-M", "-2"))
    assert found(changes) == found(since(root, "HEAD~2"))
    assert found(changes) > TAX | {("shop/my cart.py::Cart", "added")}
    assert dict(changes.unmapped) == {"logo.png": "binary file"}


def test_a_file_whose_name_is_not_utf_8(tmp_path):
    name = os.fsdecode(b"caf\xe9.py")
    root = repository(tmp_path, {name: "def f():\n    return 1\n"})
    write(root, {name: "def f():\n    return 2\n"})
    expected = {("caf\\xe9.py::f", "modified")}
    assert found(since(root)) == found(in_patch(root, diff(root))) == expected


def test_a_patch_has_the_limits_of_an_index():
    def adding(path, line):
        return f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+{line}\n"

    changes = in_patch(None, adding("deep.py", "a" + ".b()" * 50_000) + adding("ok.py", "x = 1"))
    assert dict(changes.unmapped) == {"deep.py": "nested too deeply"}
    assert ("ok.py::x", "added") in found(changes)


def test_among_many_added_files_a_move_keeps_its_name(root, monkeypatch):
    monkeypatch.setattr(renames, "_MOST_COMPARED", 0)
    (root / "shop").rename(root / "store")
    assert ("shop/prices.py::tax", "renamed") in found(since(root))


def test_a_project_in_a_subfolder_of_its_repository(tmp_path):
    write(tmp_path / "backend", SHOP)
    repository(tmp_path, "shop/prices.py")
    root = write(tmp_path / "backend", TAX_EDIT)
    write(tmp_path, {"shop/prices.py": "def f():\n    return 1\n"})
    whole = in_patch(root, diff(tmp_path))
    assert found(since(root)) == found(whole) == TAX
    assert dict(whole.unmapped) == {"shop/prices.py": "outside the project"}
    assert found(in_patch(root, diff(root, "--relative"))) == TAX


def test_a_submodules_edits_are_followed_whether_or_not_they_are_committed(root, tmp_path):
    outer = repository(tmp_path / "outer", "a.py")
    git(outer, "submodule", "add", "-q", str(root), "lib")
    assert "submodule" in dict(since(outer).unmapped)["lib"]
    commit(outer)
    assert (found(since(outer)), since(outer).unmapped) == (set(), [])
    write(outer / "lib", TAX_EDIT)
    for _ in ("edited", "committed"):
        assert found(since(outer)) == {("lib/shop/prices.py::tax", "modified")}
        commit(outer / "lib")


def test_a_folder_that_its_repository_ignores_is_not_called_unchanged(tmp_path):
    repository(tmp_path, {".gitignore": "shop/\n"})
    with pytest.raises(RequestError, match="ignores"):
        since(write(tmp_path / "shop", SHOP))


def test_a_patch_reads_nothing_outside_the_project(root, tmp_path):
    write(tmp_path, {"private.py": "def hidden():\n    pass\n"})
    header = (
        "diff --git a/../private.py b/../private.py\n--- a/../private.py\n+++ b/../private.py\n"
    )
    changes = in_patch(root, header + "@@ -2 +2 @@\n-    pass\n+    return\n")
    assert changes.symbols == [] and len(changes.unmapped) == 1


def test_no_program_of_the_repository_runs(root, tmp_path):
    write(root, {".gitattributes": "*.py filter=f diff=f\n"}, TAX_EDIT)
    for key in ("filter.f.clean", "diff.f.textconv", "diff.external"):
        git(root, "config", key, f"touch {tmp_path / 'ran'}")
    assert found(since(root)) == TAX
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ("hello\n", "no unified diff"),
        (b"\0\1\2\3" * 50, "not text"),
        ("--- a/x.py\n+++ b/x.py\n@@ -1,9 +1,9 @@\n a\n", "cut short"),
        ("--- a/x.py\n+++ b/x.py\n@@ -1 +1 @@\n-a\nb\n", "damaged at line 5, in b/x.py"),
        (
            "diff --git a/x.py b/x.py\n--- a/x.py\n+++ b/x.py\n@@ -1 +1 @@\n-a\n+b\n"
            "diff --git a/y z.py b/y z.py\n--- a/y z.py\n+++ b/y z.py\n"
            "@@ -1,2 +1,2 @@\n-a\n+b\n@@ -9 +9 @@\n-c\n+d\n",
            "damaged at line 13, in y z.py:",
        ),
        ("@@ -1 +1 @@\n-a\n+b\n", "damaged at line 1:"),
        ("--- a/x.py\n+++ b/x.py\n@@ -one +1 @@\n-a\n+b\n", "Line 3 .* not a hunk's header"),
        ("diff --cc x.py\n", "combined diff"),
        pytest.param(f"--- a/x.py\n+++ {'b/' * 3000}\n", "Line 2 .* over 5,000", id="long name"),
    ],
)
def test_a_bad_patch_is_refused(patch, message):
    with pytest.raises(RequestError, match=message):
        in_patch(None, patch)


@pytest.mark.parametrize("lines", ["+++ good", "--- bad", "--- old\n+++ new", "+++ a\n\n--- b"])
def test_a_mail_may_have_a_message_that_looks_like_a_file_header(root, lines):
    for number, text in enumerate(["-- a\n", "++ b\n"]):
        write(root, {"notes.sql": text, f"new{number}.py": "x = 1\n"})
        git(root, "add", ".")
        git(root, "commit", "-m", f"Edit\n\n{lines}\n")
    mails = subprocess.check_output(["git", "format-patch", "--stdout", "-2"], cwd=root)
    assert mails.count(f"\n{lines}\n".encode()) == 2
    parts = parse_patch(mails)
    assert [each.path for each in parts] == ["new0.py", "notes.sql", "new1.py", "notes.sql"]
    assert [(each.old, each.new) for each in parts[-1].hunks] == [(["-- a"], ["++ b"])]


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", "", "HEAD..HEAD", "a\0b"])
def test_a_bad_revision_is_refused(root, revision):
    with pytest.raises(RequestError, match="knows no commit"):
        since(root, revision)
