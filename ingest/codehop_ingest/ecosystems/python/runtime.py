"""What Python and its libraries run with no visible call, for `impact` and `dead_code`."""

from codehop_ingest.ecosystems.python.runners import TESTING
from codehop_ingest.ecosystems.python.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import RuntimeModel
from codehop_queries.model.schema import TEMPLATE

RUNTIME = RuntimeModel(
    testing=TESTING,
    launchers=r"subprocess\..*|os\.(system|popen|spawn\w+|fork)|asyncio\.create_subprocess_\w+"
    r"|multiprocessing\..*|.*\.ProcessPoolExecutor|pexpect\..*",
    unread_frameworks=UNREAD_FRAMEWORKS,
    line_comment="#",
    long_quotes=('"""', "'''"),
    shares_names_with=("python", TEMPLATE),
    public_api="what __all__ lists, what packages show in __init__ and what the documentation "
    "names; in a library that does none of these, every name without a leading underscore",
    details=("class signatures",),
    package_files=("__init__.py",),
    script_files=("__main__.py",),
    loads_modules_by_name=True,
    module_loaders=r"(builtins\.)?__import__|importlib\.import_module|pkgutil\.resolve_name"
    r"|importlib\.util\.spec_from_file_location|runpy\.run_(module|path)|.*\.import_(string|object)",
    test_clients=r"test_client|TestClient|APIClient|AsyncClient|\.(async_)?client\b"
    r"|django\.test\.(client\.)?Client",
    browser_drivers=("playwright", "selenium", "splinter"),
    migrations=r"(.*/)?(migrations/\d\w+|(migrations?|alembic)/(env|versions/.+))\.py",
    migrators=r"(flask_migrate|alembic\.command)\.(up|down)grade",
    protocol_methods="[Rr]ead(line|lines|into)?|[Ww]rite(lines)?|close|flush|seek|tell|fileno"
    "|keys|items|values",
    is_structurally_typed=True,
)
