"""Reads the keys of those interfaces that one change can concern.

Reading them all for each project would make a sync's work grow with the square of their number.
Call these under the database-wide lock.
"""

from collections.abc import Iterable

from codehop_queries.crossrepo.providers import InterfaceKeys, package_keys
from codehop_queries.db.database import Transaction
from codehop_queries.db.projects import ownership
from codehop_queries.model.views import base_named_in

Keys = dict[str, InterfaceKeys]


def named(transaction: Transaction, projects: Iterable[str]) -> Keys:
    """Of those among the projects that have an interface."""
    names = sorted(projects)
    keys = {}
    rows = transaction.run("crossrepo/keys", projects=names)[0]["rows"] if names else ()
    for name, *row, stored in rows:
        whose = ownership(stored or {})
        base = whose["view_of"] if stored else base_named_in(name)
        keys[name] = InterfaceKeys._make([name, *row, whose["synced"], base])
    return keys


def with_consumers(transaction: Transaction, project: str) -> Keys:
    """Of the project, and of all that `ProviderIndex` may count as its consumers."""
    return _followed(transaction, named(transaction, [project]), "imports")


def with_providers(transaction: Transaction, keys: Keys) -> Keys:
    """These, and those of all that `ProviderIndex` may count as their providers."""
    return _followed(transaction, keys, "exports")


def of_views(transaction: Transaction) -> Keys:
    return named(transaction, transaction.run("crossrepo/views")[0]["projects"])


def _followed(transaction: Transaction, starts: Keys, side: str) -> Keys:
    """`side` is that of the projects that are sought. Past the starts, only packages lead on."""

    def keys_of(interfaces: Keys) -> set[str]:
        lists = (e.import_keys if side == "exports" else e.export_keys for e in interfaces.values())
        return {key for keys in lists for key in keys}

    found, sought, asked = dict(starts), keys_of(starts), set[str]()
    while sought := sought - asked:
        asked |= sought
        names = transaction.run("crossrepo/matching", keys=sorted(sought), side=side)[0]["projects"]
        new = named(transaction, set(names) - found.keys())
        found |= new
        sought = set(package_keys(keys_of(new)))
    return found
