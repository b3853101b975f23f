"""What C and C++ run with no visible call, for `impact` and `dead_code`."""

from codehop_ingest.ecosystems.c.runners import TESTING
from codehop_ingest.ecosystems.c.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import RuntimeModel

RUNTIME = RuntimeModel(
    testing=TESTING,
    launchers=r"(std\.)?(system|popen|posix_spawnp?|exec[lv][ep]*)",
    unread_frameworks=UNREAD_FRAMEWORKS,
    has_bare_members=True,
    public_api="what is marked as exported and, in a library, what the headers in its include "
    "folders declare (with no such folder, any header) and each function with no prototype nor "
    "`static`",
    details=("test signatures", "operator signatures", "bare enumerators"),
    shares_names_with=("c", "cpp"),
    has_specializations=True,
    has_preprocessor=True,
    unread_includes=r".*\.(?!(h|hh|hpp|hxx|h\+\+)$)[^./]+",
)
