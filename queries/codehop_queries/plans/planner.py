"""The built-in planner: a question becomes a plan by grammar alone, with no model and no graph."""

from dataclasses import fields, replace
from typing import Any

from codehop_queries.errors import RequestError
from codehop_queries.plans.english.meaning import understand
from codehop_queries.plans.english.phrases import Unreadable
from codehop_queries.plans.english.wording import explain, phrase_of
from codehop_queries.plans.form import MAX_STEPS, check_question
from codehop_queries.plans.hops import Hop

NAME = "built-in"


def plan(question: str) -> dict[str, Any]:
    """The plan for a question. One that cannot be read gets a search, and notes that say so."""
    try:
        return plan_if_read(question)
    except Unreadable as error:
        step = {"step": 1, "type": "semantic", "query": check_question(question)}
        return _plan([{**step, "extract": "entity_ids"}], 0.1, str(error))


def plan_if_read(question: str) -> dict[str, Any]:
    """A plan with one step for each hop."""
    question = check_question(question)
    hops = understand(question)
    if len(hops) > MAX_STEPS:
        raise RequestError(f"The question needs more than {MAX_STEPS} steps. Split it.")
    steps = [_step(hop, number) for number, hop in enumerate(hops, 1)]
    # Words are matched, and may miss. Names and edges are exact.
    return _plan(steps, 0.8 if any(hop.subject or hop.does for hop in hops) else 0.95, "")


def fields_of(hop: Hop) -> dict[str, Any]:
    """The hop as the fields of a step."""
    given = {
        each.name: list(value) if isinstance(value, tuple) else value
        for each in fields(Hop)
        if (value := getattr(replace(hop, inputs=()), each.name)) != each.default
    }
    if hop.walks:
        given["direction"] = hop.direction
    return {"depends_on": list(dict.fromkeys(position + 1 for position in hop.inputs)), **given}


def name_steps(numbers: tuple[int, ...]) -> str:
    """`step 1`, `steps 1 and 2`."""
    return f"step{'s' * (len(numbers) > 1)} {' and '.join(map(str, numbers))}"


def _step(hop: Hop, number: int) -> dict[str, Any]:
    given = fields_of(hop)
    return {
        "step": number,
        "type": "graph",
        "query": phrase_of(hop),
        "extract": "file_paths" if hop.is_only("file") else "entity_ids",
        **given,
        "notes": explain(hop, name_steps(tuple(given["depends_on"]))),
    }


def _plan(steps: list[dict[str, Any]], confidence: float, notes: str) -> dict[str, Any]:
    return {"plan": steps, "confidence": confidence, "stop_conditions": [], "notes": notes}
