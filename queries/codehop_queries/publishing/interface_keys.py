"""Reads the keys of those interfaces that one change can concern.

Reading them all for each project would make a sync's work grow with the square of their number.
Call these under the database-wide lock.
"""

from collections.abc import Iterable

from codehop_queries.crossrepo.keys import exact_keys, package_keys, path_keys, served_at
from codehop_queries.crossrepo.providers import InterfaceKeys
from codehop_queries.db.database import Transaction
from codehop_queries.db.projects import ownership
from codehop_queries.model.views import base_named_in
from codehop_queries.publishing import postings

Keys = dict[str, InterfaceKeys]


def named(transaction: Transaction, projects: Iterable[str]) -> Keys:
    """Of those among the projects that have an interface."""
    names = sorted(projects)
    keys = {}
    rows = transaction.run("crossrepo/keys", projects=names)[0]["rows"] if names else ()
    for name, exported, *row, stored in rows:
        whose = ownership(stored or {})
        base = whose["view_of"] if stored else base_named_in(name)
        if path_keys(exported):
            exported.append(served_at(base or name))
        keys[name] = InterfaceKeys._make([name, exported, *row, whose["synced"], base])
    return keys


def with_consumers(transaction: Transaction, keys: Keys) -> Keys:
    """These, and those of all that `ProviderIndex` may count as their consumers."""
    return _followed(transaction, keys, "imports")


def with_providers(transaction: Transaction, keys: Keys) -> Keys:
    """These, and those of all that `ProviderIndex` may count as their providers."""
    return _followed(transaction, keys, "exports")


def with_named(transaction: Transaction, keys: Keys, projects: Iterable[str]) -> Keys:
    return keys | named(transaction, set(projects) - keys.keys())


def of_views(transaction: Transaction) -> Keys:
    return named(transaction, transaction.run("crossrepo/views")[0]["projects"])


def _followed(transaction: Transaction, starts: Keys, side: postings.Side) -> Keys:
    """`side` is that of the projects that are sought. Past the starts, only packages lead on."""

    def keys_of(interfaces: Keys) -> set[str]:
        lists = (e.import_keys if side == "exports" else e.export_keys for e in interfaces.values())
        return {key for keys in lists for key in exact_keys(keys)}

    found, sought, asked = dict(starts), keys_of(starts), set[str]()
    while sought := sought - asked:
        asked |= sought
        new = named(transaction, postings.holders(transaction, side, sought) - found.keys())
        found |= new
        sought = set(package_keys(keys_of(new)))
    return found
