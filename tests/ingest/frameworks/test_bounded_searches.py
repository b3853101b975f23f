"""Code that is shaped to make a search blow up. Work is counted in steps, not timed."""

import random
from itertools import count

import pytest
from annotated import built

from codehop_ingest.crossrepo import url_strings
from codehop_ingest.frameworks import routes
from codehop_ingest.graph import searches
from codehop_ingest.graph.builder import Cut
from codehop_ingest.graph.searches import Bounds, Search, left_out

FLASK = "import flask, requests\napp = flask.Flask('a')\ndef view(): ...\n"
FASTAPI = "from fastapi import APIRouter, Depends, FastAPI\nr0 = FastAPI()\ndef view(): ...\n"
EXPRESS = "const app = require('express')();\nfunction view(request, response) {}\n"


def lines(template, size):
    return "".join(template.format(n=n + 1, m=n) + "\n" for n in range(size))


def go_factory(size):
    return {
        "go.mod": "module example.com/app\n",
        "a.go": 'package main\nimport ("net/http"; "os")\n'
        "func fill(text, key string) string { return text + os.Getenv(key) }\n"
        "func view(dsn string) http.HandlerFunc {\n"
        "return func(w http.ResponseWriter, r *http.Request) {} }\n"
        'func main() {\ndsn := "x"\n'
        + lines('if len(os.Args) > {n} {{ dsn = fill(dsn, "K{n}") }}', size)
        + 'http.HandleFunc("GET /a", view(dsn))\n}\n',
    }


def python(head, step, tail):
    return lambda size: {"a.py": head + lines(step, size) + tail.format(n=size)}


def script(head, step, tail):
    return lambda size: {"a.js": head + lines(step, size) + tail.format(n=size)}


ROUTED = {
    "a factory's argument is assigned again and again": go_factory,
    "wrappers take the last one twice": python(
        FLASK + "def both(a, b): return a\nh0 = view\n",
        "h{n} = both(h{m}, h{m})",
        "app.add_url_rule('/a', view_func=h{n})",
    ),
    "wrappers in a loop": python(
        FLASK + "def wrap(a): return a\nh = view\nfor _ in 'ab':\n",
        "    if _ == '{n}': h = wrap(h)",
        "app.add_url_rule('/a', view_func=h)",
    ),
    "either of the last, twice": python(
        FLASK + "h0 = view\n", "h{n} = h{m} or h{m}", "app.add_url_rule('/a', view_func=h{n})"
    ),
    "each helper calls the next twice": python(
        FLASK + "def f0(r, h): r.add_url_rule('/a', view_func=h)\n",
        "def f{n}(r, h): f{m}(r, h); f{m}(r, h)",
        "f{n}(app, view)",
    ),
    "each factory returns the last twice": python(
        FLASK + "def f0(): return view\n",
        "def f{n}(): return f{m}() or f{m}()",
        "app.add_url_rule('/a', view_func=f{n}())",
    ),
    "a path doubles": python(
        FLASK + "p0 = '/a'\n", "p{n} = p{m} + p{m}", "app.add_url_rule(p{n}, view_func=view)"
    ),
    "a path's choices double": python(
        FLASK + "p0 = '/a'\n",
        "p{n} = p{m} + ('a' if app else 'b')",
        "app.add_url_rule(p{n}, view_func=view)",
    ),
    "routers are mounted twice": python(
        FASTAPI,
        "r{n} = APIRouter()\nr{m}.include_router(r{n}, prefix='/a')\n"
        "r{m}.include_router(r{n}, prefix='/b')",
        "r{n}.add_api_route('/a', view)",
    ),
    "routers mount each other": python(
        FASTAPI,
        "r{n} = APIRouter()\nr{m}.include_router(r{n}, prefix='/a')\n"
        "r{n}.include_router(r{m}, prefix='/b')",
        "r{n}.add_api_route('/a', view)",
    ),
    "lists of dependencies double": python(
        FASTAPI + "def check(): ...\nd0 = [Depends(check)]\n",
        "d{n} = [*d{m}, *d{m}] + d{m}",
        "r0.add_api_route('/a', view, dependencies=d{n})",
    ),
    "lists of paths double": script(
        EXPRESS + "const p0 = ['/a'];\n",
        "const p{n} = [p{m}, p{m}];",
        "app.use(p{n}, view);\napp.get(p{n}, view);",
    ),
    "lists hold each other": script(
        EXPRESS + "var p0 = ['/a', last];\n",
        "var p{n} = [p{m}, p0];",
        "var last = p{n};\napp.use(last, view);\napp.get('/a', [last, view]);",
    ),
    "options hold the last twice": lambda size: {
        "a.ts": "import { Controller, Get } from '@nestjs/common';\nconst o0 = { path: 'a' };\n"
        + lines("const o{n} = {{ path: o{m} || o{m} }};", size)
        + f"@Controller(o{size})\nclass C {{ @Get() view() {{}} }}"
    },
}
REQUESTED = {
    "a URL doubles by formatting": python(
        FLASK + "p0 = '/a'\n", "p{n} = '%s%s' % (p{m}, p{m})", "requests.get('/a/' + p{n})"
    ),
    "each builder calls the last twice": python(
        FLASK + "def f0(p): return p\n",
        "def f{n}(p): return f{m}(p + 'a') or f{m}(p + 'b')",
        "requests.get(f{n}('/a/'))",
    ),
    "each build nests the last": python(
        FLASK + "def f0(p): return p\n",
        "def f{n}(p): return f{m}(f{m}(p))",
        "requests.get(f{n}('/a/'))",
    ),
    "each wrapper calls the last twice": python(
        FLASK + "def f0(p): requests.get(p)\n",
        "def f{n}(p): f{m}(p + 'a'); f{m}(p + 'b')",
        "f{n}('/a/')",
    ),
    "a wrapper calls itself": python(
        FLASK + "def f(p):\n    requests.get(p)\n", "    f(p + '{n}')", "f('/a/')"
    ),
    "options are spread twice": script(
        "const o0 = { method: 'PUT' };\n",
        "const o{n} = {{ ...o{m}, ...o{m} }};",
        "fetch('/a/', o{n});",
    ),
    "each wrapper reads two members": script(
        "function f0(o) { fetch('/a/' + o.url); }\n",
        "function f{n}(o) {{ f{m}(o.a); f{m}(o.b); }}",
        "f{n}({{}});",
    ),
}


@pytest.fixture
def counted(monkeypatch):
    counter, get = count(), Search.get
    monkeypatch.setattr(Search, "get", lambda *given: (next(counter), get(*given))[1])

    def link(files):
        before = next(counter)
        return built(files), next(counter) - before

    return link


def routes_of(build):
    return [node for node in build.graph.nodes if node.label == "Route"]


def ends(build, kind):
    found = (edge for edge in build.graph.edges if edge.type == kind)
    ids = {node.id for node in routes_of(build)}
    return {edge.target.partition("::")[2] for edge in found if edge.source in ids}


@pytest.mark.parametrize("name", ROUTED)
def test_a_route_is_found_in_polynomial_work(name, counted):
    (_, half), (build, whole) = counted(ROUTED[name](11)), counted(ROUTED[name](22))
    assert whole < 9 * half
    assert {each.removeprefix("C.") for each in ends(build, "HANDLES")} == {"view"}


@pytest.mark.parametrize("name", REQUESTED)
def test_a_request_is_found_in_polynomial_work(name, counted, monkeypatch):
    monkeypatch.setattr(url_strings, "MOST_READINGS", 500)
    (_, half), (build, whole) = counted(REQUESTED[name](20)), counted(REQUESTED[name](40))
    assert whole < 9 * half
    assert "/a/" in {each.url[:3] for each in build.graph.interface.imports.requests}


def test_only_a_search_that_lost_something_is_a_cut(monkeypatch):
    monkeypatch.setattr(url_strings, "MOST_READINGS", 500)
    cut = {name for name, make in (ROUTED | REQUESTED).items() if built(make(16)).cuts}
    assert cut == {
        "a path's choices double",
        "routers are mounted twice",
        "each builder calls the last twice",
        "each wrapper calls the last twice",
    }


def test_a_route_with_too_many_paths_says_so():
    build = built(ROUTED["routers are mounted twice"](10))
    assert build.cuts == [Cut("a.py", 34, "a route's paths and handlers")]
    assert [node.properties["cut"] for node in routes_of(build)] == [True] * 100


@pytest.mark.parametrize("most", [routes.MOST_ROUTES, 5])
def test_the_handlers_beyond_a_cut_are_still_tied_to_a_route(most, monkeypatch):
    monkeypatch.setattr(routes, "MOST_ROUTES", most)
    size = searches.MOST + 20
    source = FLASK + lines("def h{n}(): ...", size)
    source += "def never_called():\n    for path, h in [\n" + lines("('/{n}', h{n}),", size)
    build = built({"a.py": source + "]: app.add_url_rule(path, view_func=h)"})
    assert all(node.properties["cut"] for node in routes_of(build))
    assert len(ends(build, "HANDLES")) == min(most, searches.MOST)
    assert len(ends(build, "HANDLES") | ends(build, "REFERENCES")) == size


def test_a_route_whose_handler_lies_behind_too_large_a_cycle_is_listed(monkeypatch):
    monkeypatch.setattr(searches, "LARGEST_CYCLE", 5)
    build = built(ROUTED["wrappers in a loop"](10))
    assert [(n.properties["path"], n.properties["cut"]) for n in routes_of(build)] == [("/a", True)]
    assert "view" in ends(build, "HANDLES") | ends(build, "REFERENCES")


def test_a_long_path_does_not_depend_on_which_route_is_read_first():
    source = FLASK + "p0 = '/a'\n" + lines("p{n} = p{m} + 'b'", 12)
    rules = [f"app.add_url_rule(p{n}, view_func=view)\n" for n in (12, 6)]
    for order in (rules, rules[::-1]):
        found = routes_of(built({"a.py": source + "".join(order)}))
        assert {node.properties["path"] for node in found} == {"/a" + "b" * n for n in (12, 6)}


@pytest.mark.parametrize("seed", range(200))
def test_answers_and_losses_do_not_depend_on_the_order_of_questions(seed, monkeypatch):
    monkeypatch.setattr(searches, "LARGEST_CYCLE", 5)
    chance = random.Random(seed)
    edges = {node: chance.sample(range(10), chance.randrange(3)) for node in range(10)}

    def answers(order):
        bounds, found = Bounds(), {}
        search = Search(bounds, 6, int)

        def reached(node):
            return [node, *(it for each in edges[node] for it in search.get(each, reached, each))]

        for node in order:
            with bounds.watch() as losses:
                items = search.get(node, reached, node)
            found[node] = items, bool(losses), {*items, *left_out(losses, set())}
        return found

    found = answers(range(10))
    assert found == answers(chance.sample(range(10), 10))
    for node, (_, _, everything) in found.items():
        assert all(found[each][2] <= everything for each in edges[node])


def test_a_factorys_settings_and_services_are_not_its_handler():
    source = (
        'package main\nimport ("database/sql"; "net/http")\ntype Store struct { db *sql.DB }\n'
        'func open() *sql.DB { db, _ := sql.Open("a", "b"); return db }\n'
        "func report(err error) {}\n"
        "func newStore(db *sql.DB, failed func(error)) *Store { return &Store{db: db} }\n"
        "func view(db *sql.DB, store *Store) http.HandlerFunc {\n"
        "return func(w http.ResponseWriter, r *http.Request) {} }\n"
        "func main() {\ndb := open()\nstore := newStore(db, report)\n"
        'http.HandleFunc("/a", view(db, store))\n}\n'
    )
    assert ends(built({"a.go": source}), "HANDLES") == {"view"}


@pytest.mark.parametrize(("size", "cut"), [(60, []), (70, [143])])
def test_a_value_with_too_many_origins_is_a_cut(size, cut):
    source = lines("def f{n}(): return input()", size) + "def use():\n    x = ''\n"
    source += lines("    x += f{n}()", size) + "    keep(x)\ndef keep(x): ..."
    assert [each.line for each in built({"a.py": source}).cuts] == cut
