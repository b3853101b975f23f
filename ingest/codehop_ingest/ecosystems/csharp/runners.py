"""C#'s test runner, `dotnet test`, which runs xUnit, NUnit and MSTest."""

from codehop_queries.model.runtime import Item, Runner, Testing


def _filter(test: Item) -> str:
    return f"FullyQualifiedName~{(test.owner or test).class_name('+')}.{test.name}"


TESTING = Testing(runners=(Runner("dotnet", _filter),), has_annotated_hooks=True)
