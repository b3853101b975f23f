"""Reads a pull request's number and title from the message that its host wrote on merging it."""

import re
from typing import NamedTuple

_NUMBER = r"(?P<number>[1-9][0-9]{0,8})"
_SUBJECTS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"Merge pull request #{_NUMBER} in \S+ from .+(?P<title>)",  # Bitbucket Data Center
        rf"Pull request #{_NUMBER}: (?P<title>.*)",  # the same, since 7.0
        rf"Merged in .+ \(pull request #{_NUMBER}\)",  # Bitbucket Cloud
        rf"Merge pull request '(?P<title>.*)' \(#{_NUMBER}\) from .+",  # Gitea
        rf"Merge pull request #?{_NUMBER} from .+",  # GitHub, and Azure with no `#`
        rf"Merged PR {_NUMBER}: (?P<title>.*)",  # Azure
        rf"(?P<title>.*) \((?:#|[\w./-]*!){_NUMBER}\)",  # a squash on GitHub or GitLab
    )
)
_GITLAB_TRAILER = re.compile(
    rf"See merge request (?:[\w./-]*!|https?://\S+/merge_requests/){_NUMBER}"
)
_NO_TITLE = re.compile(r"See merge request |Approved-by: |\* ")


class PullRequest(NamedTuple):
    """`title` is empty if the message has none."""

    number: int
    title: str


def pull_request_in(lines: list[str]) -> PullRequest | None:
    """`lines` are a message's lines, stripped, without the blank ones."""
    subject, *body = lines or [""]
    described = body[0] if body and not _NO_TITLE.match(body[0]) else ""
    for line in reversed(body):
        if match := _GITLAB_TRAILER.fullmatch(line):
            title = described if subject.startswith("Merge branch ") else subject
            return PullRequest(int(match["number"]), title)
    for pattern in _SUBJECTS:
        if match := pattern.fullmatch(subject):
            return PullRequest(int(match["number"]), match.groupdict().get("title", described))
    return None
