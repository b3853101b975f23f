"""The built-in planner: a question becomes a plan by grammar alone, with no model and no graph."""

from dataclasses import fields, replace
from typing import Any

from codehop_queries.errors import RequestError
from codehop_queries.plans.english.meaning import understand
from codehop_queries.plans.english.misreadings import Unreadable, misreading_of
from codehop_queries.plans.english.wording import explain, phrase_of
from codehop_queries.plans.form import MAX_STEPS, check_question
from codehop_queries.plans.hops import Hop
from codehop_queries.plans.subjects import Subject

NAME = "built-in"
_SHAPELESS = "The question names no kind of code and no relation, so it is only searched for."


def plan(question: str) -> dict[str, Any]:
    """The plan for a question. One that cannot be read gets a search, and notes that say so."""
    try:
        return plan_if_read(question)
    except Unreadable as error:
        return _search(check_question(question), 0.1, str(error))


def plan_if_read(question: str) -> dict[str, Any]:
    """A plan with one step for each hop, or one semantic step where the question has no shape."""
    question = check_question(question)
    hops = understand(question)
    if len(hops) > MAX_STEPS:
        raise RequestError(f"The question needs more than {MAX_STEPS} steps. Split it.")
    if not any(map(_has_shape, hops)):
        return _search(question, 0.5, _SHAPELESS)
    if misreading := misreading_of(question, hops):
        raise Unreadable(misreading)
    steps = [_step(hop, number) for number, hop in enumerate(hops, 1)]
    # Words are matched, and may miss. Names and edges are exact.
    return _plan(steps, 0.8 if any(hop.subject or hop.does for hop in hops) else 0.95, "")


def name_steps(numbers: tuple[int, ...]) -> str:
    """`step 1`, `steps 1 and 2`."""
    return f"step{'s' * (len(numbers) > 1)} {' and '.join(map(str, numbers))}"


def _has_shape(hop: Hop) -> bool:
    is_lookup = hop.name and not (hop.subject or hop.does)
    return bool(hop.kind or hop.role or hop.walks or is_lookup or Subject(hop.does).is_activity)


def _step(hop: Hop, number: int) -> dict[str, Any]:
    depends_on = tuple(dict.fromkeys(position + 1 for position in hop.inputs))
    given = {
        each.name: list(value) if isinstance(value, tuple) else value
        for each in fields(Hop)
        if (value := getattr(replace(hop, inputs=()), each.name)) != each.default
    }
    if hop.walks:
        given["direction"] = hop.direction
    return {
        "step": number,
        "type": "graph",
        "query": phrase_of(hop),
        "extract": "file_paths" if hop.is_only("file") else "entity_ids",
        "depends_on": list(depends_on),
        **given,
        "notes": explain(hop, name_steps(depends_on)),
    }


def _search(question: str, confidence: float, notes: str) -> dict[str, Any]:
    step = {"step": 1, "type": "semantic", "query": question, "extract": "entity_ids"}
    return _plan([step], confidence, notes)


def _plan(steps: list[dict[str, Any]], confidence: float, notes: str) -> dict[str, Any]:
    return {"plan": steps, "confidence": confidence, "stop_conditions": [], "notes": notes}
