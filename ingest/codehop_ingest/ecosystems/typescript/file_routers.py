"""The frameworks of TypeScript whose routes are files in certain places. See `frameworks.spec`."""

from codehop_ingest.frameworks.spec import ANY, ROUTER, VERBS, FileRouting, Framework, RouteFiles

_BY_VERB = {verb: verb for verb in VERBS[:7]}
_WHOLE = {"": "GET"}
_FOLDER = r"(?:/(?P<path>.+))?"
_FILE = r"(?P<path>/.+?)??(?:/index)?"
"""The path of a route that is named by its file."""

_NEXT_MIDDLEWARE = "middleware|proxy"
_NEXT_PAGES = r"pages(?!/api(?:/|$)|/_(?:app|document|error)$|.*\.d$)"
_NEXT = FileRouting(
    "next",
    (
        RouteFiles(f"app(?!.*/_){_FOLDER}/route", _BY_VERB, around=(_NEXT_MIDDLEWARE,)),
        RouteFiles(
            rf"app(?!.*/_|.*/\(\.+\)){_FOLDER}/page",
            dict.fromkeys(("default", "generateMetadata"), "GET"),
            around=(_NEXT_MIDDLEWARE, "(?P<folder>app.*)/(?:layout|template|loading|error)"),
        ),
        RouteFiles(f"pages/api{_FILE}", {"default": ANY}, "api", (_NEXT_MIDDLEWARE,)),
        RouteFiles(
            f"{_NEXT_PAGES}{_FILE}",
            dict.fromkeys(("default", "getServerSideProps", "getStaticProps"), "GET"),
            around=(_NEXT_MIDDLEWARE, "pages/_(?:app|document)"),
        ),
    ),
    roots=("", "src"),
    settings="next.config",
    base_path="basePath",
    pathless=r"\(.*\)|@.*",
)

_NITRO_FILE = rf"{_FILE}(?:\.(?P<method>{'|'.join(VERBS).lower()}))?"
_NITRO_MIDDLEWARE = ("server/middleware/.*",)
_NUXT = FileRouting(
    "nuxt",
    (
        RouteFiles(f"server/api{_NITRO_FILE}", {"default": ANY}, "api", _NITRO_MIDDLEWARE),
        RouteFiles(f"server/routes{_NITRO_FILE}", {"default": ANY}, around=_NITRO_MIDDLEWARE),
        RouteFiles(f"pages{_FILE}", _WHOLE, around=("app", r"middleware/.*\.global")),
    ),
    roots=("", "app", "src"),
    settings="nuxt.config",
    base_path="baseURL",
)

_HOOKS = r"src/hooks\.server"
_LAYOUTS = (_HOOKS, r"(?P<folder>src/routes.*)/\+layout(?:\.server|@.*)?")
_SVELTEKIT = FileRouting(
    "@sveltejs/kit",
    (
        RouteFiles(
            rf"src/routes{_FOLDER}/\+server", {**_BY_VERB, "fallback": ANY}, around=(_HOOKS,)
        ),
        RouteFiles(
            rf"src/routes{_FOLDER}/\+page(?:\.server)?",
            {"load": "GET", "actions": "POST"},
            around=_LAYOUTS,
        ),
        RouteFiles(rf"src/routes{_FOLDER}/\+page(?:@[^/]*)?", _WHOLE, around=_LAYOUTS),
    ),
    roots=("",),
    settings="svelte.config",
    base_path="base",
)

_ASTRO = FileRouting(
    "astro",
    (
        RouteFiles(
            f"src/pages(?!.*/_){_FILE}",
            {**_BY_VERB, "ALL": ANY},
            around=("src/middleware(?:/index)?",),
        ),
    ),
    roots=("",),
    settings="astro.config",
    base_path="base",
)

AUTOLOAD = FileRouting(
    "@fastify/autoload", (RouteFiles(f"routes{_FOLDER}/[^/]+", {"default": ROUTER}),), ("", "src")
)

FILE_ROUTERS = (
    Framework("next.js", ("next",), file_routing=_NEXT),
    Framework("nuxt", ("nuxt",), file_routing=_NUXT),
    Framework("sveltekit", ("@sveltejs/kit",), file_routing=_SVELTEKIT),
    Framework("astro", ("astro",), file_routing=_ASTRO),
)
