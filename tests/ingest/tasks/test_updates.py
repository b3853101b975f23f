"""An update resolves the files that an edit concerns, and leaves what a first index would."""

from random import Random

import pytest
from annotated import files_of
from edits import Edited, random_edit, rows_of
from folders import write
from places import RESOLVER_CASES, TESTS
from tills import TILLS

from codehop_ingest.pipeline import ingest
from codehop_ingest.system.memory import capped
from codehop_ingest.tasks import build, schedule
from codehop_ingest.tasks.shard import Shard

CASES = sorted(TESTS.glob("ingest/**/*.txt"))
LANGUAGES = sorted(path.name for path in RESOLVER_CASES.iterdir())
MONEY, TILL, REPORT = "shop/money.py", "shop/till.py", "shop/report.py"


def projects_in(cases):
    projects = (files_of(each.read_text(encoding="utf-8")) for each in cases)
    return [files for files in projects if len(files) > 1]


@pytest.mark.parametrize("folder", [*LANGUAGES, "cases"])
def test_random_edits_leave_the_graph_of_a_first_index(folder):
    chance = Random(folder)
    for files in chance.sample(projects_in(it for it in CASES if it.parent.name == folder), 2):
        project = Edited(files)
        for _ in range(5):
            project.edit(random_edit(project.files, files, chance), check=False)
        assert project.differences() == []


def test_the_graph_is_the_same_for_any_number_of_workers(tmp_path):
    for number, files in enumerate(Random(1).sample(projects_in(CASES), 30)):
        write(tmp_path / str(number), files)
    one, three = (rows_of(ingest(tmp_path, workers=each).graph) for each in (1, 3))
    assert one == three


@pytest.mark.parametrize(
    ("path", "old", "new", "others"),
    [
        (TILL, "    scaled(order)\n", "    scaled(order)\n    same(order)\n\n", []),
        (TILL, "order.ship()", "order.send()", []),
        (TILL, "order.ship()", 'print("unused")', []),
        (TILL, "first(order):\n", 'first(order):\n    """Now with a doc."""\n', []),
        (TILL, "def first", "import json\ndef third(): json.loads('1')\ndef first", []),
        (MONEY, "import requests\n", "import requests\n\n\n", []),
        (MONEY, "return amount * RATE", "return RATE * amount + 1", [TILL, REPORT]),
        (MONEY, "utils.quote(amount)", 'get("/orders")', []),
        (MONEY, "def unused", "def renamed", []),
        (MONEY, "class Note:\n", "class Note:\n    def fold(self): ...\n", []),
        (MONEY, "def show", "def display", [TILL]),
        (TILL, "return Coin()", "return Note()", [REPORT]),
        (TILL, "show(Coin())", "show(Note())", [MONEY]),
    ],
)
def test_which_files_are_resolved_again(path, old, new, others):
    assert Edited(TILLS).replace(path, old, new) == {path, *others}


def test_a_file_concerns_those_whose_imports_may_mean_it():
    project = Edited(TILLS | {"shop/tax.py": "from shop.rates import rate\nrate()\n"})
    assert project.edit({"shop/other.py": "def other(): ...\n"}) == {"shop/other.py"}
    assert project.edit({"shop/rates.py": "def rate(): ...\n"}) == {"shop/rates.py", "shop/tax.py"}
    assert project.edit({"shop/rates.py": None}) == {"shop/tax.py"}


def test_a_manifest_concerns_the_files_whose_imports_it_changes():
    paths = '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["%s/*"]}}}'
    project = Edited({
        "tsconfig.json": paths % "old",
        "package.json": '{"name": "shop", "dependencies": {"left-pad": "1.0.0"}}',
        "old/tax.ts": "export function tax() {}",
        "new/tax.ts": "export function tax() {}",
        "till.ts": "import { tax } from '@/tax'; tax()",
    })  # fmt: skip
    assert project.replace("package.json", "1.0.0", "1.0.1") == set()
    assert not any(each.endswith(".ts") for each in project.build.ran)
    assert project.edit({"tsconfig.json": paths % "new"}) == {"till.ts"}


@pytest.mark.parametrize("root", ["src/lib.rs", "src/main.rs"])
def test_a_file_is_public_api_only_while_no_crate_declares_it(root):
    cargo = {"Cargo.toml": '[package]\nname = "shop"\n'}
    project = Edited(cargo | {root: "mod tax;\n", "src/tax.rs": "pub fn rate() {}\n"})
    project.edit({root: ""})
    assert project.rows["src/tax.rs::rate"][1]["implicit"] == ["public_api"]
    project.edit({root: "mod tax;\n"})
    assert "implicit" not in project.rows["src/tax.rs::rate"][1]


def test_a_global_concerns_its_users_when_only_its_type_changes():
    project = Edited({
        "stores.ts": "export class Disk { save() {} }\nexport class Cloud { save() {} }",
        "globals.ts": "import { Disk as Db } from './stores'\ndeclare global { var db: Db }",
        "page.ts": "export function show() { db.save() }",
    })  # fmt: skip
    project.replace("globals.ts", "Disk", "Cloud")
    assert ("CALLS", "page.ts::show", "stores.ts::Cloud.save") in project.rows


@pytest.mark.parametrize(("old", "new"), [("./Old", "./New"), (", Badge", ", Other")])
def test_a_registered_component_concerns_the_markup_that_names_it(old, new):
    project = Edited({
        "Old.vue": "<template><b /></template>",
        "New.vue": "<template><i /></template>",
        "Top.vue": "<template><app-badge /></template>",
        "main.js": 'import Badge from "./Old.vue"\nimport Other from "./New.vue"\n'
        'app.component("app-badge", Badge)',
    })  # fmt: skip
    project.replace("main.js", old, new)
    assert ("CALLS", "Top.vue::Top", "New.vue::New") in project.rows


def test_a_global_alias_concerns_the_files_that_spell_it():
    project = Edited({
        "Stores.cs": "class Disk { static void Save() {} }\nclass Cloud { static void Save() {} }",
        "Usings.cs": "global using Db = Disk;\n",
        "Page.cs": "class Page { void Show() { Db.Save(); } }",
    })  # fmt: skip
    project.replace("Usings.cs", "Disk", "Cloud")
    assert ("CALLS", "Page.cs::Page.Show", "Stores.cs::Cloud.Save") in project.rows
    project.replace("Usings.cs", "Db", "Other")
    project.replace("Usings.cs", "Other", "Db")


def test_a_runners_settings_concern_the_tests():
    project = Edited({"check_tax.py": "def test_tax(): ...\n", "pyproject.toml": ""})
    project.edit({"pyproject.toml": '[tool.pytest.ini_options]\npython_files = "check_*.py"\n'})
    assert project.rows["check_tax.py::test_tax"][1]["roles"] == ["test"]


def test_an_update_knows_the_models_that_other_files_declare():
    project = Edited(files_of((RESOLVER_CASES / "python" / "django.txt").read_text()))
    path, start = "shop/views.py", "def users(request, other):\n"
    added = "    request.user.notes.all().get().paint()\n"
    assert project.replace(path, start, start + added) == {path}
    assert ("CALLS", f"{path}::users", "shop/models.py::Note.paint") in project.rows


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        pytest.param(
            {"a.py": "from b import g\ndef f(x):\n    g(x)\n    return str(x)\n"}
            | {"b.py": "from a import f\ndef g(x):\n    return str(f(x))\n"},
            "str(x)",
            "str(g(x))",
            id="two functions do not keep up each other's stale result",
        ),
        pytest.param(
            {"a.cc": "void put(int n) {}\nvoid put(const char* t) {}\nint main() { put(1); }\n"},
            "put(1);",
            'put("a");',
            id="a call of an overload marks its rivals",
        ),
        pytest.param(
            {"a.py": "import django\ndef view(request): pass\ndef urls():\n    pass\n"},
            "    pass",
            '    from django.urls import path as at; print(at("a/", view))',
            id="a renamed import registers a route",
        ),
        pytest.param(
            {"a.hpp": "struct S {\n  int f() {\n    return 1; }\n  int g() {}\n};\n"},
            "1; }",
            "1; } private:",
            id="something follows a function on its last line",
        ),
    ],
)
def test_an_edit_with_effects_beyond_its_function(files, old, new):
    project = Edited(files)
    before = dict(project.rows)
    project.replace(min(files), old, new)
    assert project.rows != before


@pytest.mark.parametrize(
    ("files", "first", "second"),
    [
        pytest.param(
            {
                "app.ts": 'import { Hono } from "hono"; import { jwt } from "hono/jwt";\n'
                'import { till } from "./till"; const app = new Hono();\nLINES',
                "till.ts": 'import { Hono } from "hono"; export const till = new Hono();\n'
                'till.get("/sum", (c) => c.text("1"));\n',
            },
            "app.use(jwt({}));\n",
            'app.route("/till", till);\n',
            id="middleware and a mount",
        ),
        pytest.param(
            {
                "Rules.java": "import org.springframework.security.config.Customizer;\n"
                "class Rules { void of(HttpSecurity http) { http.authorizeHttpRequests(it -> {\n"
                "LINES}); } }\n",
                "Till.java": "import org.springframework.web.bind.annotation.*;\n"
                '@RestController class Till { @GetMapping("/sum") int sum() { return 1; } }\n',
            },
            "it.anyRequest().authenticated();\n",
            'it.requestMatchers("/sum").permitAll();\n',
            id="rules for URLs",
        ),
    ],
)
def test_a_route_is_open_once_its_guard_comes_too_late(files, first, second):
    project = Edited({path: text.replace("LINES", first + second) for path, text in files.items()})
    (route,) = (key for key in project.rows if isinstance(key, str) and "::GET " in key)
    assert project.rows[route][1]["authenticated_by"]
    project.replace(min(files), first + second, second + first)
    assert project.rows[route][1]["authenticated_by"] == []


def test_workers_are_started_only_as_far_as_they_fit_the_memory_cap(monkeypatch):
    monkeypatch.setattr(build, "usable_cores", lambda: 16)
    counts = [capped(lambda: build.workers_for(20_000_000), gb * 10**9) for gb in (2, 5, 50)]
    assert counts == [1, 3, 8]


PAGES = {
    "views.py": "from django.shortcuts import render\nfrom names import page\n"
    "def show(request):\n    return render(request, page())\n",
    "names.py": "def other():\n    print(1)\ndef page():\n    return 'a.html'\n",
    "templates/a.html": "{{ one }}",
    "templates/b.html": "{{ two }}",
}


@pytest.mark.parametrize(
    ("old", "new", "is_woken"),
    [("print(1)", "print(1)\n    print(2)", False), ("'a.", "'b.", True)],
)
def test_a_task_for_the_project_depends_on_the_bodies_that_it_reads(old, new, is_woken):
    project = Edited(PAGES)
    project.replace("names.py", old, new)
    assert any(each.endswith(" /templates") for each in project.build.ran) == is_woken


@pytest.mark.parametrize(
    ("old", "new", "is_woken"),
    [
        ("def other():", "def added(): ...\ndef other():", False),
        ("rows.filter(1)", "rows.filter(2)", False),
        ('show(request, "a.html")', 'show(request, "b.html")', True),
    ],
)
def test_templates_are_not_concerned_by_mere_namesakes_of_their_calls(old, new, is_woken):
    project = Edited(PAGES | {
        "views.py": "from django.shortcuts import render\n"
        "def show(request, name):\n    return render(request, name)\n",
        "pages.py": 'from views import show\ndef page(request):\n    show(request, "a.html")\n',
        "rows.py": "def other():\n    rows.filter(1)\n    rows.render()\n",
    })  # fmt: skip
    project.replace("pages.py" if is_woken else "rows.py", old, new)
    assert any(each.endswith(" /templates") for each in project.build.ran) == is_woken


def test_a_files_task_depends_on_the_one_function_that_it_reads_in_another():
    project = Edited({
        "models.py": "from django.db import models\n"
        "class Order(models.Model):\n    total = models.IntegerField()\n"
        "def find(**given):\n    return Order.objects.filter(**given)\n"
        "def other():\n    print(1)\n",
        "views.py": "from models import find\ndef show():\n    find(total=1)\n",
    })  # fmt: skip
    use = "REFERENCES", "views.py::show", "models.py::Order.total"
    assert use in project.rows
    project.replace("models.py", "print(1)", "print(2)")
    assert not any(each.endswith("views.py") for each in project.build.ran)
    project.replace("models.py", "filter(**given)", "filter()")
    assert use not in project.rows


@pytest.mark.parametrize(
    ("path", "text"), [("Usings.cs", "global using System;\n"), ("empty.cc", "namespace shop {}\n")]
)
def test_a_file_may_add_to_a_module_and_bind_no_name(path, text):
    assert Edited({path: text}).rows[path][0] == "File"


def test_a_new_function_loads_no_other_file_for_exports_and_implicit_uses(monkeypatch):
    files = {f"shop/{each}.py": f"def {each}(): ...\n" for each in ("one", "two", "three")}
    project = Edited(files | {"shop/__init__.py": "", "pyproject.toml": "[project]\nname='shop'"})
    loaded, load = set(), Shard._facts
    monkeypatch.setattr(Shard, "_facts", lambda it, path: loaded.add(path) or load(it, path))
    project.edit({"shop/one.py": "def one(): ...\ndef four(): ...\n"}, check=False)
    assert loaded == {"shop/one.py"}
    assert project.differences() == []


def test_a_new_function_runs_one_group_of_marks_and_no_other_task_for_the_project():
    files = {f"shop/{each}.py": f"def {each}(): ...\n" for each in ("one", "two", "three")}
    project = Edited(files | {"shop/__init__.py": "", "pyproject.toml": "[project]\nname='shop'"})
    project.edit({"shop/one.py": "def one(): ...\ndef four(): ...\n"})
    whole = [task.split()[1] for task in project.build.ran if task > "4" and " /" in task]
    assert sorted(whole) == ["/marks", "/places"]
    assert project.rows["shop/one.py::four"][1]["implicit"] == ["public_api"]


def test_a_signal_with_no_name_of_its_own_keeps_its_ends_when_its_line_moves():
    project = Edited({
        "signals.py": "from django.dispatch import Signal\nfed, walked = Signal(), Signal()\n",
        "hooks.py": "from signals import walked\ndef log(): ...\nwalked.connect(log)\n",
        "walks.py": "from signals import walked\ndef walk(): walked.send(None)\n",
    })  # fmt: skip
    project.replace("signals.py", "fed,", "\n\nfed,")
    assert ("CALLS", "walks.py::walk", "hooks.py::log") in project.rows
    project.replace("walks.py", "def walk", "\ndef walk")
    assert ("CALLS", "walks.py::walk", "hooks.py::log") in project.rows


def test_the_logs_of_many_updates_are_merged_and_still_tell_of_a_new_file(monkeypatch):
    monkeypatch.setattr(schedule, "_MOST_LOGS", 2)
    project = Edited({"a.py": "", "b.py": "def g(): ...\n"})
    project.edit({"a.py": "from c import f\nf()\n"})
    for number in range(4):
        project.edit({"b.py": f"def g(): return {number}\n"}, check=False)
        assert len(project.build.tables.rows("log python")) <= 3
    assert project.edit({"c.py": "def f(): ...\n"}) == {"a.py", "c.py"}


def test_a_new_name_in_a_module_leaves_alone_those_who_take_another_from_it():
    project = Edited({"a.py": "def f(): ...\n", "b.py": "import json\nfrom a import f\nf(json)\n"})
    assert project.replace("a.py", "def f", "import json\ndef f") == {"a.py"}
