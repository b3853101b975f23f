"""Wording for what runs for routes, and for what authenticates them."""

from collections.abc import Sequence

from codehop_queries.reports.listing import ListedRoute


def authentication(route: ListedRoute) -> str:
    if route["authenticated_by"] is None:
        return "(index again)"
    if route["authenticated_by"]:
        return _listed(route["authenticated_by"])
    return f"maybe {_listed(route['may_authenticate'])}" if route["may_authenticate"] else "none"


def run_by_all(routes: Sequence[ListedRoute]) -> list[str]:
    """What every one of several routes runs, which is then said once."""
    if len(routes) < 2:
        return []
    first, *others = (each["runs"] or [] for each in routes)
    return [name for name in first if all(name in each for each in others)]


def also_runs(route: ListedRoute, common: Sequence[str]) -> str:
    shown = {*common, *(route["authenticated_by"] or route["may_authenticate"] or ())}
    return _listed([name for name in route["runs"] or () if name not in shown])


def common_note(common: Sequence[str]) -> str:
    return f"Each of these routes runs {_listed(common)}." if common else ""


def _listed(names: Sequence[str]) -> str:
    return ", ".join(dict.fromkeys(name.rpartition(".")[2] for name in names))
