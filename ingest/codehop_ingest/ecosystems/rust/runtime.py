"""What Rust and its libraries run with no visible call, for `impact` and `dead_code`."""

import re

from codehop_ingest.ecosystems.rust.runners import TESTING
from codehop_ingest.ecosystems.rust.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import Item, RuntimeModel


def _is_conversion(function: Item) -> bool:
    """Such as `from`, which `into()` runs. One for an external type has no owner."""
    signature = function.signature or ""
    return not (function.owner and re.search(r"\bself\b", signature))


RUNTIME = RuntimeModel(
    testing=TESTING,
    unread_frameworks=UNREAD_FRAMEWORKS,
    has_shorthand_keys=True,
    has_bare_members=True,
    public_api="the `pub` items that can be reached from the root of a library crate",
    details=("special signatures", "test qualified names", "bare enumerators"),
    run_on_launch="main",
    launchers=r"std\.process\.Command\.new|.*\bcargo_bin\w*|(trycmd|executable_path)\..*",
    is_conversion=_is_conversion,
    # A variant with fields has no number.
    starts_numbering=lambda variant: bool(variant and variant.is_counted),
)
