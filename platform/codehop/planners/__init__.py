"""Gets the query plan for a question: the caller's own, a remote planner's or the built-in one."""

import json
import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from codehop.settings import Settings
from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.plans import planner
from codehop_queries.plans.english.phrases import Unreadable
from codehop_queries.plans.form import MAX_CHARACTERS, Plan, read_plan
from codehop_queries.plans.run import Planned
from codehop_queries.plans.tasks import read_tasks

_PLAN_START = re.compile(r'\{\s*"|\[\s*\{')
_TRIES = 20


def obtain_plan(settings: Settings, question: str | None, given: object) -> Planned:
    """A caller's malformed plan is an error. A planner's is a failure that the answer reports."""
    if given is not None:
        return Planned("caller", read_plan(given))
    if question is None:
        raise RequestError("Give a question, or a plan.")
    name, make = _configured(settings)
    try:
        return make(name, question)
    except Unreadable as error:
        return Planned(name, None, str(error), unread=error.words)
    except CodehopError as error:
        return Planned(name, None, str(error))


def _configured(settings: Settings) -> tuple[str, Callable[[str, str], Planned]]:
    if settings.planner_mcp:
        return f"MCP tool {settings.planner_tool}", partial(_by_tool, settings)
    if settings.planner_url:
        return f"chat model {settings.planner_model}", partial(_by_chat, settings)
    return planner.NAME, _built_in


def _built_in(name: str, question: str) -> Planned:
    return Planned(name, read_plan(planner.plan_if_read(question)))


def _by_chat(settings: Settings, name: str, question: str) -> Planned:
    from codehop.planners.chat import ask_chat

    return Planned(name, _plan_in(ask_chat(settings, question)))


def _by_tool(settings: Settings, name: str, question: str) -> Planned:
    from codehop.planners.tool import ask_tool

    reply = ask_tool(settings, question)
    if isinstance(reply, str):
        return Planned(name, _plan_in(reply))
    note = (
        f"{name} makes no plans, so it was sent the built-in one. "
        f"Thoughts that it recorded: {len(reply['plan'])}."
    )
    return Planned(f"{planner.NAME}, recorded by {name}", read_plan(reply), notes=[note])


def _plan_in(reply: str) -> Plan:
    """The plan in a reply, which may have prose or a code fence around it."""
    found: object = reply
    for start in islice(_PLAN_START.finditer(reply[:MAX_CHARACTERS]), _TRIES):
        try:
            value = json.JSONDecoder().raw_decode(reply, start.start())[0]
        except (ValueError, RecursionError):
            # What lies inside a broken plan is not the plan.
            break
        found = value
        if isinstance(value, list) or "plan" in value:
            break
    plan = read_plan(found)
    read_tasks(plan)
    return plan
