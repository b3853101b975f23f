"""The calls that libraries make in Python. See `channels.spec`."""

from codehop_ingest.channels.spec import (
    DEFINITION,
    RECEIVER,
    Call,
    Decorator,
    First,
    Identity,
    Method,
    Receives,
    Row,
    Runs,
    Sends,
    Text,
)

_CELERY_TASKS = ("celery.shared_task", "celery.task")
TASKS = (
    Runs("task", Method(_CELERY_TASKS, ("delay", "apply_async")), RECEIVER),
    Sends("task", Call("celery.send_task"), (Text((0, "name")),)),
    Receives("task", Decorator(*_CELERY_TASKS), (First(Text(("name",)), Identity(DEFINITION)),)),
)

CHANNELS: tuple[Row, ...] = (*TASKS,)
