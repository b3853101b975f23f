"""C#'s test runner, `dotnet test`, which runs xUnit, NUnit and MSTest."""

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Item, Runner, Testing


def _filter(test: Item) -> str:
    return f"FullyQualifiedName~{(test.owner or test).class_name('+')}.{test.name}"


def _project_of(file: str, settings: Settings) -> str:
    projects = (path for path in settings.texts if path.endswith(".csproj"))
    above = [path for path in projects if file.startswith(path[: path.rfind("/") + 1])]
    return max((path.rpartition("/")[0] for path in above), key=len, default="")


def _command(test: ChosenTest, settings: Settings) -> Command:
    folder = _project_of(test.file, settings)
    return Command(folder, ("dotnet", "test"), test.id, ("--filter",), ("", "|", ""))


TESTING = Testing(
    runners=(Runner("dotnet", _filter, _command, ("*.csproj",)),),
    has_annotated_hooks=True,
    is_compiled=True,
    build_of=_project_of,
)
