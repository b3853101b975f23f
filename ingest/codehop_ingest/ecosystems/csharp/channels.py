"""The events, mediators and threads of C#. See `channels.spec`."""

from codehop_ingest.channels.spec import (
    ASSIGNED,
    INVOKED,
    RECEIVER,
    Call,
    Message,
    Method,
    Parameter,
    Receives,
    Row,
    Runs,
    Sends,
    Subclass,
    TypeArgument,
    Variable,
)
from codehop_ingest.languages.csharp.methods import operator_name


def _of_mediator(*types: str) -> tuple[str, ...]:
    """A library's type is known by its plain name, unless the code spells its namespace."""
    return tuple(space + name for name in types for space in ("", "MediatR.", "Mediator."))


_MEDIATOR = _of_mediator("IMediator", "ISender", "IPublisher", "Mediator")
_HANDLERS = _of_mediator(
    "IRequestHandler",
    "IStreamRequestHandler",
    "INotificationHandler",
    "ICommandHandler",
    "IQueryHandler",
    "AsyncRequestHandler",
    "RequestHandler",
    "NotificationHandler",
)
_BUS = tuple(
    space + name
    for name in ("IBus", "IPublishEndpoint", "ISendEndpoint", "ConsumeContext")
    for space in ("", "MassTransit.")
)
EVENTS = (
    Sends(
        "event",
        Method(_MEDIATOR, ("Send", "Publish", "CreateStream")),
        (Message((0, "request", "notification")),),
    ),
    Receives("event", Subclass(_HANDLERS, ("Handle",)), (Message(Parameter()),)),
    Sends("event", Method(_BUS, ("Publish", "Send")), (Message((0, "message")),)),
    Receives(
        "event",
        Subclass(("IConsumer", "MassTransit.IConsumer"), ("Consume",)),
        (Message(TypeArgument()),),
    ),
    Sends(
        "event",
        Method((), ("Invoke", "BeginInvoke", INVOKED)),
        (Variable(RECEIVER),),
    ),
    Receives("event", Method((), (operator_name("+", 2), ASSIGNED)), (Variable(RECEIVER),), (0,)),
)

_THREADING = "System.Threading"
THREADS = (
    Runs(
        "thread",
        Call(
            *(
                f"{_THREADING}.{it}"
                for it in ("Thread", "Task", "Run", "StartNew", "QueueUserWorkItem")
            ),
            "Thread",
            "ThreadPool.QueueUserWorkItem",
        ),
    ),
    Runs(
        "thread",
        Call(f"{_THREADING}.ForEach", f"{_THREADING}.ForEachAsync", f"{_THREADING}.For"),
        (-1,),
    ),
    Runs("timer", Call(f"{_THREADING}.Timer", "Timer")),
)

CHANNELS: tuple[Row, ...] = (*EVENTS, *THREADS)
