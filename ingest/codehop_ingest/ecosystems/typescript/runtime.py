"""What TypeScript and JavaScript run with no visible call, for `impact` and `dead_code`."""

from codehop_ingest.ecosystems.typescript.runners import TESTING
from codehop_ingest.ecosystems.typescript.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import RuntimeModel

RUNTIME = RuntimeModel(
    testing=TESTING,
    launchers=r"(node:)?(child_process|worker_threads)\b.*|execa\b.*",
    unread_frameworks=UNREAD_FRAMEWORKS,
    long_quotes=("`",),
    has_shorthand_keys=True,
    public_api="what the entry files of each package.json export, or with none the top index file",
    details=("class signatures", "bare enumerators"),
    loads_modules_by_name=True,
    module_loaders="require",
    folder_loaders=(
        "@fastify/autoload",
        "fastify-autoload",
        "require-all",
        "require-dir",
        "require-directory",
        "consign",
        "awilix",
        "express-file-routing",
        "express-enrouten",
    ),
    runs_in_browsers=True,
    browser_drivers=(
        "@playwright/test",
        "playwright",
        "puppeteer",
        "puppeteer-core",
        "selenium-webdriver",
        "@wdio/globals",
        "testcafe",
    ),
    test_clients="supertest",
    migrations=r"(.*/)?migrations?/\d[^/]+",
    protocol_methods="read(At|From)|write(At|To|Header)",
    is_structurally_typed=True,
)
