"""A page's relative URLs lead to another project only if that looks like the page's server."""

from codehop_queries.links.border import Request, Route
from codehop_queries.links.edges import Links
from codehop_queries.links.requests import link_requests


def reached(urls, **paths):
    routes = {
        project: [Route(path, "app.py", "GET", path, "flask") for path in own]
        for project, own in paths.items()
    }
    links = Links()
    link_requests(links, "web", [Request("load", 1, "GET", url) for url in urls], routes)
    return {(ends.project, ends.target) for ends in links}


def test_a_front_end_is_tied_to_the_project_that_serves_it():
    found = reached(["/users", "/orders", "/logo.svg"], api=["/users", "/orders"])
    assert found == {("api", "/users"), ("api", "/orders")}


def test_one_common_path_does_not_tie_two_applications():
    urls = ["/users", "/charts", "/reports"]
    assert not reached(urls, shop=["/users", "/orders"])
    assert reached(urls, shop=["/users"], web=["/charts"]) == {("web", "/charts")}


def test_a_url_that_names_its_host_needs_no_company():
    assert reached(["http://shop/users", "/charts", "/a"], shop=["/users"]) == {("shop", "/users")}
