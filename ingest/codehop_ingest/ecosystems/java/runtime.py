"""What Java and its libraries run with no visible call, for `impact` and `dead_code`."""

import re

from codehop_ingest.ecosystems.java.runners import TESTING
from codehop_ingest.ecosystems.java.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import Item, RuntimeModel
from codehop_queries.model.schema import TEMPLATE

_HAS_A_BODY = re.compile(r"\b(default|static|private)\b")


def _is_only_abstract_method(member: Item) -> bool:
    siblings = member.owner.children if member.owner and member.owner.kind == "interface" else []
    methods = (each for each in siblings if each.is_function)
    return [each for each in methods if not _HAS_A_BODY.search(each.signature or "")] == [member]


RUNTIME = RuntimeModel(
    testing=TESTING,
    launchers=r".*\bProcessBuilder\b.*|.*\bRuntime\b.*\.exec",
    unread_frameworks=UNREAD_FRAMEWORKS,
    has_bare_members=True,
    shares_names_with=("java", TEMPLATE),
    public_api="the public types and members of a library; an application has none",
    details=("interface member signatures",),
    module_loaders=r"Class\.forName|.*\.loadClass|.*\bServiceLoader\.load",
    migrations=r"(.*/)?db/migration/[VR][\d_]*__\w+\.java",
    containers=r"org\.springframework\.(boot\..*Test|.*\.(ContextConfiguration|SpringJUnit\w*Config"
    r"|SpringApplication\.run))|.*\.(Quarkus\w*|Micronaut|Helidon)Test",
    test_clients="TestRestTemplate|MockMvc|restassured",
    is_lambda_target=_is_only_abstract_method,
)
