"""Types are cached by `id()`, so no pass may ask about an expression that is about to be freed."""

from annotated import built

from codehop_ingest.expressions import Member, walk
from codehop_ingest.facts import roots_of
from codehop_ingest.resolve.types import TypeEvaluator

SOURCES = {
    "shop/__init__.py": "",
    "shop/plugins.py": "def load(): ...\n",
    "main.py": "import shop\nimport requests\nshop.plugins = None\nrequests.get('/a').hook = 1\n",
}


def test_the_passes_ask_only_about_members_that_the_facts_hold(monkeypatch):
    asked, files, type_of = [], set(), TypeEvaluator.of

    def recording(self, file, expression):
        if type(expression) is Member and not file.is_stub:
            asked.append(expression)
            files.add(file)
        return type_of(self, file, expression)

    monkeypatch.setattr(TypeEvaluator, "of", recording)
    built(SOURCES)
    held = {id(each) for file in files for _, root in roots_of(file.facts) for each in walk(root)}
    assert asked
    assert [each for each in asked if id(each) not in held] == []
