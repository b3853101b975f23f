"""The text that is stored of templates, SQL, configuration and other files that give no facts.

Answers search it for mentions of a name. A file that exists to hold credentials is never stored.
"""

import re
from collections.abc import Container
from functools import lru_cache

from codehop_ingest.discover import Discovery, FoundFile
from codehop_ingest.discover.side_files import may_name_code, side_text
from codehop_ingest.languages.registry import NOTEBOOK
from codehop_ingest.languages.template_paths import is_named_as_template
from codehop_ingest.masking import mask
from codehop_ingest.system.decoding import printable

MOST_FILE_BYTES = 2**20
MOST_PROJECT_BYTES = 64 * 2**20

_DATA = r"(\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|csv|enc))?$"
_CREDENTIALS = re.compile(
    r"(^|/)(\.env[^/]*|\.flaskenv|\.dev\.vars|[._]netrc|id_(rsa|dsa|ecdsa|ed25519)[^/]*|shadow"
    r"|\.(npmrc|yarnrc[^/]*|pypirc|pgpass|my\.cnf|s3cfg|boto|dockercfg|\w+_history))$"
    r"|\.(env|pem|key|crt|cer|der|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|ovpn|har|tfvars|tfstate)"
    r"(\.(json|backup|bak|old|local|example|sample|dist))?$"
    r"|(^|/)\.(ssh|aws|gnupg|kube|secrets?)/|(^|/)\.docker/config\.json$"
    rf"|(^|/)secrets?/[^/.]*{_DATA}"
    r"|(^|[/._-])(secrets?|credentials?|creds|passwords?|(ht)?passwd|tokens?|kubeconfig|vault"
    rf"|service[-_]?account|(api|private|secret)[-_]?keys?)([._-][^/.]{{0,80}})?{_DATA}",
    re.IGNORECASE,
)
_HOLDS_CREDENTIALS = re.compile(r"""kind"?: *["']?Secret\b|kind: Config\b""")
_TABLES = (".csv", ".tsv")
_PAGES = (".html", ".htm", ".xhtml", ".txt", ".text", ".md", ".eml", ".mjml")


def stored_side_files(found: Discovery, but: Container[str]) -> set[str]:
    """The paths of those to be stored, `but` for some. If need be, the largest are left out."""
    ignored = set(map(printable, found.excluded))
    sized = [
        (_size(found, file), file.path)
        for file in found.listed
        if file.path not in but and file.path not in ignored and _may_be_stored(file.path)
    ]
    paths, room = set(), MOST_PROJECT_BYTES
    for size, path in sorted(sized):
        if size > min(MOST_FILE_BYTES, room):
            break
        paths.add(path)
        room -= size
    return paths


@lru_cache(maxsize=2**16)  # A watch asks again at each edit.
def _may_be_stored(path: str) -> bool:
    is_notebook = path.lower().endswith(NOTEBOOK)  # One that was skipped still has its outputs.
    return may_name_code(path) and not (is_notebook or _CREDENTIALS.search(path))


def stored_side_text(found: Discovery, file: FoundFile) -> bytes:
    """A file's masked text. It is empty if none of it may be stored."""
    path, text = file.path, side_text(found, file)
    if path.lower().endswith(_TABLES):
        text = text.partition("\n")[0]  # Its rows are data, which no rule can mask.
    return b"" if makes_credentials(path, text) else mask(text, path).encode(errors="replace")


def makes_credentials(path: str, text: str) -> bool:
    """Whether a template is that of a file for credentials. A page may be named after passwords."""
    made = path.rpartition(".")[0] if is_named_as_template(path) else path
    is_data = "." in made.rpartition("/")[2] and not made.endswith(_PAGES)
    return bool((is_data and _CREDENTIALS.search(made)) or _HOLDS_CREDENTIALS.search(text))


def _size(found: Discovery, file: FoundFile) -> int:
    try:
        return found.reader.status(file.location).st_size
    except OSError:
        return 0  # It has gone, and reads as empty.
