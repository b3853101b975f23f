"""Turns a plan's steps into tasks: the hops that each one's words and fields ask for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from codehop_queries.plans.english.meaning import CONTEXT, understand
from codehop_queries.plans.english.phrases import Unreadable
from codehop_queries.plans.english.wording import explain, phrase_of
from codehop_queries.plans.form import EXTRACTS, MalformedPlan, Plan, PlanStep
from codehop_queries.plans.hops import Hop
from codehop_queries.plans.planner import name_steps


@dataclass(frozen=True)
class Task:
    """A step's words may hold several hops, and the last gives its results.

    `text` is what a semantic step searches for, if anything is left once its shape is known.
    `misreading` says why a graph step's words could not be read, which fails the step.
    """

    step: PlanStep
    hops: tuple[Hop, ...]
    depends_on: tuple[int, ...]
    text: str = ""
    misreading: Unreadable | None = None

    @property
    def wanted(self) -> Hop:
        return self.hops[-1]

    @property
    def needs_context(self) -> bool:
        """Whether it finds nothing without its context, which is then more than a boost."""
        return bool(self.depends_on) and self.wanted.context != "boost"

    @property
    def understood(self) -> str:
        context = name_steps(self.depends_on)
        if self.misreading:
            return f"not understood: {self.step.query}"
        if self.step.is_cypher:
            return "read-only Cypher" + (f", given {context}" if self.depends_on else "")
        said: list[str] = []
        for hop in self.hops:
            others = (context if at == CONTEXT else f"[{said[at]}]" for at in hop.inputs)
            said.append(explain(hop, " and ".join(others))[:2000])
        return f"search for {self.text!r} in {said[-1]}" if self.text else said[-1]


def read_tasks(plan: Plan) -> list[Task]:
    """A task for each step, in order."""
    tasks: dict[int, Task] = {}
    for step in plan.steps:
        tasks[step.number] = _task(step, tasks)
    return list(tasks.values())


def _task(step: PlanStep, earlier: Mapping[int, Task]) -> Task:
    offered = tuple(earlier)[-1:] if step.depends_on is None else step.depends_on
    if step.fields.get("context") == "none":
        offered = ()
    if step.is_cypher:
        takes = any(f"${name}" in step.query for name in EXTRACTS)
        return Task(step, (Hop(**step.fields),), offered if takes or step.depends_on else ())
    context = _described(earlier[offered[-1]]) if offered else None
    try:
        hops = _hops(step, context)
    except Unreadable as error:
        return Task(step, (Hop(),), offered, misreading=error)
    text = ""
    if step.type == "semantic":
        hops[-1], text = _searching(hops[-1], step)
        if not hops[-1].walks:
            hops = [replace(hops[-1], inputs=tuple(at for at in hops[-1].inputs if at == CONTEXT))]
    last = hops[-1]
    is_bare_chain = last.chain and not (last.name or last.subject)
    takes = any(CONTEXT in hop.inputs for hop in hops)
    if offered and not takes and not (last.inputs or (last.target and not step.depends_on)):
        if last.walks and not last.target:
            hops[-1], takes = replace(last, inputs=(CONTEXT,)), True
        elif step.type == "semantic" or step.depends_on or last.context or is_bare_chain:
            usual = "boost" if step.type == "semantic" else "filter"
            hops[-1], takes = replace(last, inputs=(CONTEXT,), context=last.context or usual), True
    if is_bare_chain and not hops[-1].inputs:
        raise MalformedPlan(
            f'The plan is malformed. Step {step.number} asks for a chain. Give its start as "name".'
        )
    if hops[-1].walks and not (hops[-1].inputs or hops[-1].target):
        raise MalformedPlan(
            f"The plan is malformed. Step {step.number} follows edges, but from nothing. "
            'Put a step before it, or give it a "target" such as "Cart.total".'
        )
    return Task(step, tuple(hops), offered if takes else (), text)


def _described(task: Task) -> Hop:
    return Hop(("file",)) if task.step.extract == "file_paths" else task.wanted


def _hops(step: PlanStep, context: Hop | None) -> list[Hop]:
    fields = dict(step.fields)
    spelled = Hop(**fields, inputs=(CONTEXT,) if context else ())
    if step.query == phrase_of(spelled) and step.depends_on is not None:
        # The words were made from the fields, as the built-in planner's are.
        return [spelled]
    walks = bool(fields.get("relation") or fields.get("edge_types"))
    try:
        hops = understand(step.query, context, is_loose=step.type == "semantic")
    except Unreadable:
        # Fields overrule words, so a step that has any may word itself freely.
        if step.type == "graph" and fields.keys() <= {"limit", "include_tests", "merge"}:
            raise
        hops = [Hop()]
    # Whether the fields replace all that the words say of the other end.
    is_simple = len(hops) == 1 or "target" in fields or fields.get("context") == "filter"
    if is_simple and (walks or fields.keys() & {"target", "context"}):
        hops = [replace(hops[-1], inputs=(), context=None)]
    last = hops[-1]
    describes_walk = walks and not (last.kind or last.role or last.walks)
    if describes_walk or fields.keys() & {"subject", "does", "name"}:
        last = replace(last, subject="", does="", name=())
    if fields.get("edge_types") and "relation" not in fields:
        last = replace(last, relation=None)
    last = replace(last, **fields)
    asks_walk = fields.keys() & {"direction", "depth", "target"} or last.context == "seeds"
    if asks_walk and not (last.walks or last.chain or (last.does and not last.target)):
        direction = fields.get("direction", "inbound" if last.target else "both")
        last = replace(last, relation="calls", direction=direction, context=None)
    elif fields.get("context") in ("filter", "boost") and not (walks or last.target):
        last = replace(last, relation=None)
    return [*hops[:-1], last]


def _searching(hop: Hop, step: PlanStep) -> tuple[Hop, str]:
    """The hop less its words, and the text to search for in their place."""
    has_shape = hop.kind or hop.role or hop.walks
    words = " ".join(filter(None, (*hop.name, hop.subject, hop.does)))
    text = words if has_shape else step.query
    return replace(hop, name=(), subject="", does=""), text
