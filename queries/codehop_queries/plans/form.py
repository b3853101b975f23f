"""Parses and validates the JSON of a plan, with errors that say how to fix it."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from codehop_queries.errors import RequestError, did_you_mean
from codehop_queries.model import options
from codehop_queries.model.schema import LABELS
from codehop_queries.model.schema import ROLES as STORED_ROLES
from codehop_queries.plans.hops import DERIVED_ROLES, HISTORY, METHODS, MODIFIERS, RELATIONS

MAX_CHARACTERS = 1_000_000
MAX_STEPS = 200
MAX_QUESTION = 2_000
MAX_CYPHER = 100_000
MAX_VALUES = 100
MAX_ROWS = 100_000
MAX_SECONDS = 600
LIMIT = 100

_STORED = [label.kind for label in LABELS.values() if label.name != "Folder"]
KINDS = tuple(dict.fromkeys([*_STORED, *HISTORY]))
ROLES = (*STORED_ROLES, *DERIVED_ROLES)
EXTRACTS = ("entity_ids", "file_paths", "symbols")
_EXAMPLE = '{"plan": [{"step": 1, "type": "graph", "query": "endpoints with payment"}]}'
LESSON = (
    "A plan is a list of steps, each on the results of the last. A step has `kind` or `role` "
    "(endpoint, model, test, task...), `relation` (calls, reaches, uses, reads, writes, renders, "
    "inherits, covers...) to `target` (a name or route), and may have `direction` (outbound: the "
    "target does it), `path`, `does`, `authenticated`, `negate`, `chain`. Example: "
    '[{"role":"endpoint","relation":"writes","target":"Order"},{"role":"test","relation":"covers"}]'
)
GUIDE = f"""A plan is JSON: {_EXAMPLE}
A step has `step` (its number), `type` (graph or semantic) and `query`: plain words such as
"models they use" or "tests covering them", or read-only Cypher, which gets $project, $entity_ids,
$file_paths and $symbols. A step builds on the one before it, or on `depends_on` (earlier numbers;
[] for none). Optional: `extract` ({", ".join(EXTRACTS)}), `notes`, and these, which
overrule the words: `kind` ({", ".join(KINDS)}), `role` ({", ".join(ROLES)}),
`name`, `subject`, `does`, `path`, `exclude` (names or paths), `returns`, `takes` (declared types),
`method` (HTTP), `modifier`, `authenticated`, `chain` (the calls from `name`, in order),
`relation` ({", ".join(RELATIONS)}), `edge_types`, `indirect`,
`direction` (inbound: the results call, use or touch the earlier ones; outbound; both), `depth`,
`target` (a name to walk from), `negate`, `days`, `limit`, `include_tests`,
`context` (seeds, filter, boost, none), `merge` (any, all), `critical`.
Beside `plan`: `confidence` (0 to 1), `stop_conditions` (enough_results, results>=N, confidence>X),
`budget` (steps, rows, seconds), `notes`."""

_CYPHER = re.compile(
    r"""\s*(//|/\*|(optional\s+)?match\s*(\w+\s*=\s*\w*\s*)?\(|(create|merge)\s*\(|call\s*[({]
      |call\s+[\w.]+\(|load\s+csv|(unwind|with)\s.*\breturn\b|return\s+[$\d'"\[]
      |(?-i:RETURN|UNWIND|WITH|CALL|SHOW|DROP|CREATE|EXPLAIN|PROFILE|CYPHER|USE|TERMINATE)\s)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"(confidence|results)(>=?)(\d*\.?\d+)")
_PLURALS = {"kinds": "kind", "roles": "role", "paths": "path", "edge_type": "edge_types"}


class MalformedPlan(RequestError):
    """The message says where the plan is wrong, and what is allowed there."""


@dataclass(frozen=True)
class PlanStep:
    """A step as written. `fields` are for its `Hop`, and `depends_on` is None if not given."""

    number: int
    type: str
    query: str
    extract: str = "entity_ids"
    depends_on: tuple[int, ...] | None = None
    critical: bool = True
    fields: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_cypher(self) -> bool:
        return self.type == "graph" and bool(_CYPHER.match(self.query))


@dataclass(frozen=True)
class Condition:
    """Stops a run when the measure passes the bound, which by default is the answer's limit."""

    text: str
    measure: str = "results"
    bound: float | None = None
    is_strict: bool = False


@dataclass(frozen=True)
class Budget:
    steps: int = MAX_STEPS
    rows: int = 10_000
    seconds: float = 60.0


@dataclass(frozen=True)
class Plan:
    """`source` is the plan as it was given."""

    steps: tuple[PlanStep, ...]
    conditions: tuple[Condition, ...]
    budget: Budget
    source: dict[str, Any]


def check_question(question: str) -> str:
    """The question as valid Unicode."""
    if not isinstance(question, str) or not question.strip() or len(question) > MAX_QUESTION:
        raise RequestError(f"A question must be text of 1 to {MAX_QUESTION:,} characters.")
    return question.strip().encode(errors="replace").decode()


def read_plan(given: object) -> Plan:
    """The plan in a mapping, a list of steps, or the JSON text of either."""
    try:
        return _plan(_as_json(given))
    except RequestError as error:
        raise MalformedPlan(f"The plan is malformed. {error}") from None


def _as_json(given: object) -> object:
    try:
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        if len(text) > MAX_CHARACTERS:
            raise RequestError(f"It has over {MAX_CHARACTERS:,} characters. Split it.")
        value = json.loads(text.lstrip("\ufeff"))
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        return value
    except json.JSONDecodeError as error:
        raise RequestError(
            f"It is not JSON: {error.msg} at line {error.lineno}, column {error.colno}. Use double "
            f"quotes, with no comments and no comma before a bracket: {_EXAMPLE}"
        ) from None
    except (TypeError, ValueError, RecursionError) as error:
        raise RequestError(f"JSON cannot hold it ({error}). Write it as {_EXAMPLE}") from None


def _plan(value: object) -> Plan:
    source = {"plan": value} if isinstance(value, list) else value
    if not isinstance(source, dict):
        raise RequestError(f"Write it as an object: {_EXAMPLE}")
    top = _known(source, ("plan", "confidence", "stop_conditions", "budget", "notes"))
    listed = top.get("plan")
    if not isinstance(listed, list) or not 1 <= len(listed) <= MAX_STEPS:
        raise RequestError(f'"plan" must be a list of 1 to {MAX_STEPS} steps: {_EXAMPLE}')
    _fraction("confidence", top.get("confidence", 1), 1)
    steps: dict[int, PlanStep] = {}
    for place, each in enumerate(listed, 1):
        try:
            step = _step(each, place, steps)
        except RequestError as error:
            raise RequestError(f"Entry {place} of its steps: {error}") from None
        steps[step.number] = step
    conditions = tuple(map(_condition, _texts("stop_conditions", top.get("stop_conditions", []))))
    return Plan(tuple(steps.values()), conditions, _budget(top.get("budget", {})), source)


def _step(value: object, place: int, earlier: Collection[int]) -> PlanStep:
    if not isinstance(value, dict):
        raise RequestError('write it as an object, such as {"type": "graph", "query": "models"}.')
    own = ("step", "type", "query", "extract", "notes", "depends_on", "critical")
    given = _known(value, (*own, *_FIELDS))
    number = options.check_number("step", given.get("step", place), 0)
    if number in earlier:
        raise RequestError(f"step {number} is there already. Give each step its own number.")
    fields = {name: check(name, given[name]) for name, check in _FIELDS.items() if name in given}
    step = PlanStep(
        number,
        options.check_choice("type", given.get("type", "graph"), ("graph", "semantic")),
        _text("query", given.get("query", ""), MAX_CYPHER).strip(),
        options.check_choice("extract", given.get("extract", "entity_ids"), EXTRACTS),
        _dependencies(given["depends_on"], earlier) if "depends_on" in given else None,
        _flag("critical", given.get("critical", True)),
        fields,
    )
    if not step.query and (step.type == "semantic" or not fields):
        raise RequestError('give it a "query", in plain words or Cypher.')
    if not step.is_cypher:
        _text("a query in words", step.query)
    elif needless := fields.keys() - {"limit", "merge"}:
        raise RequestError(f"Cypher says it all, so take out {min(needless)!r}.")
    return step


def _dependencies(value: object, earlier: Collection[int]) -> tuple[int, ...]:
    numbers: list[Any] = value if isinstance(value, list) else [value]
    for number in numbers:
        if type(number) is not int or number not in earlier:
            choices = ", ".join(map(str, earlier)) or "there are none"
            raise RequestError(
                f"depends_on has {number!r}, but may only list the numbers of earlier steps "
                f"({choices}). Move that step up, or write [] for none."
            )
    return tuple(dict.fromkeys(numbers))


def _condition(text: str) -> Condition:
    squeezed = "".join(text.lower().split())
    if squeezed == "enough_results":
        return Condition(squeezed)
    if match := _CONDITION.fullmatch(squeezed):
        return Condition(squeezed, match[1], float(match[3]), match[2] == ">")
    raise RequestError(
        f"{text!r} is no stop condition. Use enough_results, results>=20 or confidence>0.85."
    )


def _budget(value: object) -> Budget:
    if not isinstance(value, dict):
        raise RequestError('Write "budget" as {"steps": 10, "rows": 1000, "seconds": 30}.')
    given = {**vars(Budget()), **_known(value, ("steps", "rows", "seconds"))}
    return Budget(
        options.check_number("budget.steps", given["steps"], 1, MAX_STEPS),
        options.check_number("budget.rows", given["rows"], 1, MAX_ROWS),
        _fraction("budget.seconds", given["seconds"], MAX_SECONDS),
    )


def _known(given: Mapping[str, Any], allowed: Collection[str]) -> dict[str, Any]:
    """The entries under their own names. A null counts as not given."""
    known = {}
    for key, value in given.items():
        name = _PLURALS.get(key.strip().lower(), key.strip().lower())
        if name not in allowed:
            advice = did_you_mean(name, allowed, repr)
            raise RequestError(
                f"There is no field {key[:50]!r}.{advice} The fields are {', '.join(allowed)}."
            )
        if value is not None:
            known[name] = value
    return known


def _text(name: str, value: object, most: int = MAX_QUESTION) -> str:
    if not isinstance(value, str) or len(value) > most:
        raise RequestError(f"{name} must be text of at most {most:,} characters.")
    return value


def _texts(name: str, value: object) -> tuple[str, ...]:
    listed = value if isinstance(value, list) else [value]
    if len(listed) > MAX_VALUES:
        raise RequestError(f"{name} may list at most {MAX_VALUES} values.")
    return tuple(filter(None, (_text(name, each).strip() for each in listed)))


def _choices(allowed: tuple[str, ...], name: str, value: object) -> tuple[str, ...]:
    spelled = {each.replace("_", ""): each for each in allowed}
    texts = (spelled.get(re.sub(r"[ _-]", "", each.lower()), each) for each in _texts(name, value))
    return tuple(options.check_choice(name, each, allowed) for each in texts)


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise RequestError(f"{name} must be true or false, not {value!r}.")
    return value


def _fraction(name: str, value: object, most: int) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        raise RequestError(f"{name} must be a number from 0 to {most}, not {value!r}.")
    return value


_FIELDS: dict[str, Callable[[str, Any], object]] = {
    "kind": partial(_choices, KINDS),
    "role": partial(_choices, ROLES),
    "name": _texts,
    "subject": _text,
    "does": _text,
    "path": _texts,
    "exclude": _texts,
    "returns": _texts,
    "takes": _texts,
    "method": lambda name, value: tuple(
        options.check_choice(name, each.lower(), [m.lower() for m in METHODS]).upper()
        for each in _texts(name, value)
    ),
    "modifier": partial(options.check_choice, allowed=MODIFIERS),
    "authenticated": _flag,
    "relation": partial(options.check_choice, allowed=tuple(RELATIONS)),
    "direction": lambda _, value: options.check_direction(value, options.RANK_DIRECTIONS),
    "edge_types": _texts,
    "indirect": _texts,
    "depth": partial(options.check_number, least=1, most=options.MAX_DEPTH),
    "target": _texts,
    "negate": _flag,
    "chain": _flag,
    "days": partial(options.check_number, least=1),
    "limit": partial(options.check_number, least=1, most=MAX_ROWS),
    "include_tests": _flag,
    "context": partial(options.check_choice, allowed=("seeds", "filter", "boost", "none")),
    "merge": partial(options.check_choice, allowed=("any", "all")),
}
