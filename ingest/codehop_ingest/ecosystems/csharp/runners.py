"""C#'s test runner, `dotnet test`, which runs xUnit, NUnit and MSTest."""

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Item, Runner, Testing


def _filter(test: Item) -> str:
    return f"FullyQualifiedName~{(test.owner or test).class_name('+')}.{test.name}"


def _command(test: ChosenTest, settings: Settings) -> Command:
    projects = (path for path in settings.texts if path.endswith(".csproj"))
    above = [path for path in projects if test.file.startswith(path[: path.rfind("/") + 1])]
    folder = max((path.rpartition("/")[0] for path in above), key=len, default="")
    return Command(folder, ("dotnet", "test"), test.id, ("--filter",), ("", "|", ""))


TESTING = Testing(
    runners=(Runner("dotnet", _filter, _command, ("*.csproj",)),),
    has_annotated_hooks=True,
    is_compiled=True,
)
