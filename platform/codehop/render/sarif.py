"""The answer of `check` as SARIF 2.1.0, which code hosts show on a pull request's lines."""

from __future__ import annotations

from importlib.metadata import version
from posixpath import join
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from codehop.render.text import cell

if TYPE_CHECKING:
    from codehop_queries.rules import Checked, Violation


def sarif(answer: Checked) -> dict[str, Any]:
    rules = [
        {"id": it["name"], "shortDescription": {"text": it["message"]}} for it in answer["rules"]
    ]
    driver = {"name": "codehop", "version": version("codehop"), "rules": rules}
    results = [_result(answer, each) for each in answer["violations"]]
    return {"version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results}]}


def described(violation: Violation) -> str:
    """A violation's values, after its rule's message."""
    values = ", ".join(f"{name}: {cell(value)}" for name, value in violation["values"].items())
    return f"{violation['message']} ({values})" if values else violation["message"]


def _result(answer: Checked, violation: Violation) -> dict[str, Any]:
    """Hosts refuse a result with no place, so one that has none stands at its rule."""
    if violation["file"]:
        path = join(answer["subfolder"] or "", violation["file"])
    else:
        path = next(each["path"] for each in answer["rules"] if each["name"] == violation["rule"])
    place = {
        "artifactLocation": {"uri": quote(path)},
        "region": {"startLine": violation["line"] or 1},
    }
    return {
        "ruleId": violation["rule"],
        "level": "error",
        "message": {"text": described(violation)},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"codehop/v1": violation["fingerprint"]},
    }
