"""Java's test runner, JUnit, as Maven selects its tests."""

from codehop_queries.model.runtime import Item, Runner, Testing


def _test_id(test: Item) -> str:
    return f"{(test.owner or test).class_name('$')}#{test.name}"


TESTING = Testing(runners=(Runner("junit", _test_id),), has_annotated_hooks=True)
