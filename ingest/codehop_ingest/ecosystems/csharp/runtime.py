"""What C# and .NET run with no visible call, for `impact` and `dead_code`."""

from codehop_ingest.ecosystems.csharp.runners import TESTING
from codehop_ingest.ecosystems.csharp.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import RuntimeModel

RUNTIME = RuntimeModel(
    testing=TESTING,
    launchers=r".*\bProcess\.Start",
    containers=r".*\b(WebApplicationFactory|TestServer|DistributedApplicationTestingBuilder)\b.*",
    unread_frameworks=UNREAD_FRAMEWORKS,
    has_bare_members=True,
    public_api="the public types and members of a library; a program has none, nor has a library "
    "that a web service needs and that makes no package",
    details=("bare enumerators",),
)
