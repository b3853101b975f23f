"""Rust's test runner, `cargo test`."""

import re

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Item, Runner, Testing


def _filter(test: Item) -> str:
    """The end of a test's path. Only under `src/` does a qualified name hold its modules alone."""
    below_crate = (test.dotted_name or "").partition(".")[2]
    is_whole = below_crate and re.search(r"(^|/)src/(?!bin/)", test.file)
    path = (below_crate if is_whole else test.local_name).replace(".", "::")
    # What a macro calls its tests is a guess, so their whole module is run if it has a name.
    module, separator, guess = path.rpartition("::")
    return (module + separator or guess[:-1]) if guess.endswith("!") else path


def _command(test: ChosenTest, settings: Settings) -> Command:
    return Command(settings.nearest(test.file, "Cargo.toml"), ("cargo", "test"), test.id, ("--",))


TESTING = Testing(
    runners=(Runner("cargo", _filter, _command, ("Cargo.toml",)),),
    is_compiled=True,
    build_of=lambda path, settings: settings.nearest(path, "Cargo.toml"),
    is_inert_import=lambda target: target.startswith(("std", "core")),
)
