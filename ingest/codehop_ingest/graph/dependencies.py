"""What whole-project passes read from inside single functions.

An incremental update redoes only the edited functions. It checks them against this, and falls back
to a full build if a whole-project pass might now give another result.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec import Struct

from codehop_ingest.resolve import File

Observation = tuple[str | bytes | int, ...]
"""Something that counts the same however many files say it, such as a name inside a string."""
Returned = list[tuple[int | str, int | str | None, int]]
"""What a function returns: each origin, its place in the result, and when that was found."""


class Vocabulary(Struct):
    """The names that the search for evidence cares about, in one language."""

    symbols: set[str]
    modules: set[str]
    unmarked: set[str]
    """Those of the symbols that had no `implicit` reason when non-test code was searched."""
    unmarked_for_tests: set[str] = set()
    spellings: set[str] = set()
    """The other words by which a string may mean one of the symbols."""


@dataclass
class Dependencies:
    observations: dict[Observation, str] = field(default_factory=dict)
    """Each with the path of a file, or the id of a function, that says it."""
    followed: dict[File, set[int]] = field(default_factory=lambda: defaultdict(set))
    """The expressions whose origins were sought, by identity."""
    whole_files: set[str] = field(default_factory=set)
    """Those whose lines or variables count elsewhere. The id of a function stands for it alone."""
    targets: set[str] = field(default_factory=set)
    """The symbols whose users were looked at."""
    stored: set[str] = field(default_factory=set)
    """The members whose writes were looked at."""
    filled: set[str] = field(default_factory=set)
    """The names of the objects for which it was looked at what is put into them."""
    called: set[tuple[str, str]] = field(default_factory=set)
    """The names whose calls were looked at, each as a language and a name."""
    examined: set[str] = field(default_factory=set)
    """The functions that were read for signs of authentication."""
    unsuspected: set[str] = field(default_factory=set)
    """The symbols that are known to show their callers no such sign."""
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
    returned: dict[str, tuple[Returned, Returned | None]] = field(default_factory=dict)
    """By id: what a function returns, and what it does together with its overrides."""
    package_keys: dict[str, set[str]] = field(default_factory=dict)
    """By language, what stands for the imported packages that another project may provide."""
