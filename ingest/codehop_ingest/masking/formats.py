"""Finds secrets by their format: API tokens, private keys, password hashes, logins in URLs."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from codehop_ingest.facts import Secret
from codehop_ingest.masking.literals import Literals, Span
from codehop_ingest.masking.values import MASK, is_mixed, is_placeholder, is_random

# The group of each is the secret. Each starts with fixed text, which is quick to search for.
_PASSWORD_IN_URL = re.compile(r"""://[^\s/:"'`<>]{0,200}+:([^\s/"'`<>\\]{1,300})@[\w\[${%]""")
_PASSWORD_IN_DSN = re.compile(r""":(?<=\w:)([^\s/:"'`<>\\@]{1,100}+)@(?:tcp|unix)\(""")
_TOKEN_IN_URL = re.compile(r"://([\w-]{16,300}+):?@\w")
_AUTHORIZATION = tuple(
    re.compile(rf"{scheme} ([\w.~+/-]{{6,4000}}+=*+)", re.ASCII)
    for scheme in ("Bearer", "bearer", "Basic", "Token")
)
_PASSWORD_HASH = re.compile(
    r"\$(?:2[abxy]|argon2(?:id|i|d)|scrypt|[156y]|(?<=sha256\$)\d++)\$([\w$=,./+-]{20,300}+)"
)
_PRIVATE_KEY = re.compile(r"BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)? ?-*+|Private-Lines: \d++")
_KEY_LINE = re.compile(
    r"""(?:\\[nr]|\b[bru](?=["'])|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\"]*+"""
    r"""|[\s"'`,\\*#]|(?:\+|//+)(?=[\s"'])){0,400}+([A-Za-z0-9+/=]++)"""
)
_SHORTEST_KEY_LINE = 16

_RUN = re.compile(r"(?<![\w-])[\w-]{20,}+", re.ASCII)
_REST_OF_RUN = re.compile(r"[\w-]*+", re.ASCII)
_DIGEST = re.compile(r"[0-9a-f-]+|[0-9A-F-]+|0x[0-9a-fA-F]+\w{0,3}")
_BEFORE_RUN, _AFTER_RUN, _LONGEST_RUN = 100, 200, 2000
_NEWER_FORMATS = (
    r"AIza[\w-]{35}",
    r"(?:github_pat|[rs]k_(?:test|live)|whsec|shp(?:at|ss|ca)|do[opr]_v1|lin_api)_\w{16,}",
    r"(?:hf|npm|gsk)_[A-Za-z0-9]{30,}",
    r"(?:sk-(?:ant|proj|or)|GOCSPX|xapp|xox[a-z])-[\w-]{20,}",
    r"sk-[A-Za-z0-9]{32,}",
    r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+",
    r"(?<=/api/webhooks/)\d++/(?P<secret>[\w-]{30,})",
    r"(?<=hooks\.slack\.com/services/)\w++/\w++/(?P<secret>\w+)",
    r"\d{8,10}:[\w-]{35}",
)
_LIBRARY_FORMATS = (
    "AWSKeyDetector AzureStorageKeyDetector DiscordBotTokenDetector GitHubTokenDetector "
    "GitLabTokenDetector MailchimpDetector OpenAIDetector PypiTokenDetector SendGridDetector "
    "SquareOAuthDetector StripeDetector TwilioKeyDetector"
)
"""Its other detectors go by names or by entropy, or match a whole URL or only a key's header."""


def in_known_formats(text: str, literals: Literals) -> Iterator[Secret]:
    """The secrets in the strings and comments of source code, or anywhere in other text."""
    for rule, spans in _found(text):
        inside = [
            (max(start, literal.first), min(end, literal.last))
            for start, end in spans
            if (literal := literals.around(start)) and start < literal.last
        ]
        if inside:
            yield Secret(rule, tuple(inside))


def _found(text: str) -> Iterator[tuple[str, list[Span]]]:
    patterns = [_PASSWORD_IN_URL, *[_PASSWORD_IN_DSN] * ("@tcp(" in text or "@unix(" in text)]
    for match in (match for pattern in patterns for match in pattern.finditer(text)):
        if not is_placeholder(match[1]) and "{" not in match[1]:
            yield "url", [match.span(1)]
    yield from (("url", [m.span(1)]) for m in _TOKEN_IN_URL.finditer(text) if is_random(m[1]))
    yield from (("hash", [match.span(1)]) for match in _PASSWORD_HASH.finditer(text))
    for match in (match for pattern in _AUTHORIZATION for match in pattern.finditer(text)):
        is_header = "uthorization" in text[max(match.start() - 24, 0) : match.start()]
        is_plain = is_header and text[match.end() : match.end() + 1] in ('"', "'")
        is_odd = is_mixed(match[1]) or is_random(match[1]) or match[1].endswith("=")
        if (is_plain or is_odd) and not is_placeholder(match[1]):
            yield "authorization", [match.span(1)]
    for header in _PRIVATE_KEY.finditer(text):
        yield "private key", _key_lines(text, header.end())
    yield from (("token", [span]) for span in _tokens(text))


def _key_lines(text: str, at: int) -> list[Span]:
    """The lines of base64 after a key's header, however the source quotes and joins them."""
    lines: list[Span] = []
    while (line := _KEY_LINE.match(text, at)) and line[1] != MASK:
        is_short, at = len(line[1]) < _SHORTEST_KEY_LINE, line.end()
        if is_short and not (line[1].startswith("=") or "-END" in text[at : at + 60]):
            break
        lines.append(line.span(1))
    return lines


def _tokens(text: str) -> Iterator[Span]:
    """Every vendor's token holds a long random run, so only the text around one is searched."""
    done = 0
    for run in _RUN.finditer(text):
        if run.end() <= done or not is_random(run[0][:_LONGEST_RUN]) or _DIGEST.fullmatch(run[0]):
            continue
        start = max(run.start() - _BEFORE_RUN, 0)
        end = min(run.end(), run.start() + _LONGEST_RUN) + _AFTER_RUN
        for match in (m for each in _token_formats() for m in each.finditer(text, start, end)):
            first, last = match.span("secret" if "secret" in match.re.groupindex else 0)
            rest = _REST_OF_RUN.match(text, last)
            is_apart = not text[first - 1 : first].isalnum() or text[first - 2 : first - 1] == "\\"
            if rest and last > run.start() and (is_apart or text.endswith("bot", 0, first)):
                if quoted := re.search(r"""["']([^"']+)["']$""", match[0]):
                    yield first + quoted.start(1), first + quoted.end(1)
                else:
                    done = rest.end()
                    yield first, done


@cache
def _token_formats() -> list[re.Pattern[str]]:
    """Only the library's patterns are used. Its scanner may ask a vendor whether a key works."""
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.plugins.base import BasePlugin, RegexBasedDetector

    detectors: Mapping[str, type[BasePlugin]] = get_mapping_from_secret_type_to_class()
    return [re.compile(pattern, re.ASCII) for pattern in _NEWER_FORMATS] + [
        pattern
        for detector in detectors.values()
        if detector.__name__ in _LIBRARY_FORMATS.split()
        and isinstance(plugin := detector(), RegexBasedDetector)
        for pattern in plugin.denylist
    ]
