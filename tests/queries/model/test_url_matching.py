"""Which route a URL leads to, where chance or the shape of a path could mislead."""

from codehop_queries.crossrepo.edges import Links
from codehop_queries.crossrepo.requests import link_requests
from codehop_queries.model.interface import Request, Route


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


def test_a_segment_with_many_parameters_is_matched_without_backtracking():
    path = "/files/" + "-".join(f"<p{n}>" for n in range(40)) + ".zip"
    assert reached(["/files/" + "a-" * 100 + "a.zip"], web=[path])
    assert not reached(["/files/" + "a-" * 100 + "a.tar"], web=[path])
    assert reached(["/files/v12.zip"], web=["/files/v<int:n>.zip"])
    assert not reached(["/files/v1a.zip"], web=["/files/v<int:n>.zip"])


def test_parameters_in_brackets_take_one_segment_or_the_rest():
    assert reached(["/teams/7/users"], web=["/teams/[id]/users"])
    assert not reached(["/teams/7/8/users"], web=["/teams/[id]/users"])
    assert reached(["/docs/a/b"], web=["/docs/[[...slug]]"])
