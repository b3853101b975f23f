"""Reads a length of time as people write it in a flag: `90d`, `5m`, `1.5 hours`."""

import re

_SECONDS = {
    name: seconds
    for seconds, names in {
        1: ("", "s", "sec", "second", "seconds"),
        60: ("m", "min", "minute", "minutes"),
        3600: ("h", "hour", "hours"),
        86_400: ("d", "day", "days"),
        7 * 86_400: ("w", "week", "weeks"),
        365 * 86_400: ("y", "year", "years"),
    }.items()
    for name in names
}


def seconds_in(text: str) -> float | None:
    """None if the text is no length of time. A bare number counts seconds."""
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) ?([a-z]*)", text.strip().lower())
    return float(found[1]) * _SECONDS[found[2]] if found and found[2] in _SECONDS else None
