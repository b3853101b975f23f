"""Brings the links of every marked project up to date. Anyone may do it, at any time."""

from collections.abc import Iterable
from functools import cache, partial

from codehop_queries.crossrepo import interfaces
from codehop_queries.crossrepo.catalog import Catalog
from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.crossrepo.imported import link_imported
from codehop_queries.crossrepo.requests import link_requests
from codehop_queries.db.database import Database, Transaction


def relink(database: Database, projects: Iterable[str] | None = None) -> None:
    """Mend the links that leave some projects, or all that are marked. One transaction each."""
    from codehop_queries.publishing.cutover import finish_cutover  # Publishing imports this module.

    for project in (
        database.read("crossrepo/stale")[0]["projects"] if projects is None else projects
    ):
        while in_cutover := database.writing(partial(_relink, project=project)):
            for name in in_cutover:
                finish_cutover(database, name)


def _relink(transaction: Transaction, project: str) -> list[str]:
    """The projects whose cut-over must end first, if there are any."""
    heads = interfaces.locked_heads(transaction)
    if project not in heads or not heads[project].is_stale:
        return []
    involved = {project, *heads[project].providers}
    if in_cutover := [name for name in involved if name in heads and heads[name].in_cutover]:
        return in_cutover
    links = _wanted(transaction, project, interfaces.ProviderIndex(heads.values()))
    _write(transaction, project, links)
    providers = sorted({ends.project for ends in links})
    transaction.run("crossrepo/mark_linked", project=project, providers=providers)
    transaction.run("crossrepo/drop_withdrawn")
    return []


def _wanted(transaction: Transaction, project: str, index: interfaces.ProviderIndex) -> Links:
    exports_of = cache(partial(interfaces.exports_of, transaction))
    imports = interfaces.imports_of(transaction, project)
    links = Links()
    for language, uses in imports.uses.items():
        catalog = Catalog(language, index.providers, exports_of)
        link_imported(links, catalog, project, uses, imports.method_sets.get(language, ()))
    servers = index.exporters(imports.keys) if imports.requests else ()
    routes = {name: exports_of(name).routes for name in sorted(servers)}
    link_requests(links, project, imports.requests, routes)
    return links


def _write(transaction: Transaction, project: str, links: Links) -> None:
    """Write only the difference."""
    from codehop_queries.publishing import additions

    fresh, stale = dict(links), []
    for *ends, element, properties in transaction.run("crossrepo/edges", project=project)[0][
        "edges"
    ]:
        if fresh.get(Ends(*ends)) == additions.without_additions(ends[0], properties):
            del fresh[Ends(*ends)]
        else:
            stale.append(element)
    additions.delete_edges(transaction, stale)
    if fresh:
        rows = [[*ends, properties] for ends, properties in fresh.items()]
        transaction.run("crossrepo/add_edges", project=project, rows=rows)
        additions.restore(transaction, project, [ends.source for ends in fresh])
