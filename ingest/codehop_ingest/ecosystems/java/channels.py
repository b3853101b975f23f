"""The events and threads of Java's libraries. See `channels.spec`."""

from codehop_ingest.channels.spec import (
    CLASS,
    RECEIVER,
    Call,
    Decorator,
    First,
    Message,
    Method,
    Parameter,
    Receives,
    Row,
    Runs,
    Sends,
    Subclass,
    Type,
    TypeArgument,
)

_SPRING = "org.springframework"
_LISTENER = Decorator(
    *(
        f"{_SPRING}.{it}Listener"
        for it in ("Event", "TransactionalEvent", "modulith.ApplicationModule")
    )
)
_LISTED = (0, "value", "classes")
_BUSES = ("com.google.common.eventbus", "org.greenrobot.eventbus")
EVENTS = (
    Sends(
        "event",
        Call(*(f"{_SPRING}.{it}" for it in ("multicastEvent", "registerEvent", "andEvent"))),
        ("spring", Message((0,))),
    ),
    # Where several packages are imported whole, the publisher's type is of none in particular.
    Sends("event", Method((), ("publishEvent",)), ("spring", Message((0,)))),
    Receives(
        "event",
        _LISTENER,
        ("spring", First(Message(TypeArgument(0, _LISTED)), Message(Parameter()))),
    ),
    Receives(
        "event",
        Subclass((f"{_SPRING}.ApplicationListener",), ("onApplicationEvent",)),
        ("spring", Message(Parameter())),
    ),
    Sends(
        "event",
        Call(*(f"{bus}.{it}" for bus in _BUSES for it in ("post", "postSticky"))),
        ("bus", Message((0,))),
    ),
    Receives(
        "event", Decorator(*(f"{bus}.Subscribe" for bus in _BUSES)), ("bus", Message(Parameter()))
    ),
)

_JPA = ("jakarta.persistence", "javax.persistence")
_STORES = (f"{_SPRING}.data.Repository", *(f"{each}.EntityManager" for each in _JPA))
_CALLBACKS = {
    "save saveAll saveAndFlush saveAllAndFlush persist merge": ("Persist", "Update"),
    "delete deleteAll remove": ("Remove",),
}
"""By the calls that are given an entity, the events whose callbacks they may run."""
ENTITIES = tuple(
    row
    for calls, events in _CALLBACKS.items()
    for hooks in [(f"{it}.{when}{e}" for it in _JPA for when in ("Pre", "Post") for e in events)]
    for row in (
        Sends("model", Method(_STORES, (*calls.split(),)), (events[0], Type((0,), ancestors=True))),
        Receives("model", Decorator(*hooks), (events[0], Type(CLASS))),
    )
)

_BODIES = ("run", "call", "get", "compute")
_SUBMITTING = ("execute", "submit", "invoke", "runAsync", "supplyAsync")
_SCHEDULING = ("schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay")
_EXECUTORS = ("java.util", f"{_SPRING}.core.task", f"{_SPRING}.scheduling")
THREADS = (
    Runs(
        "thread", Call("java.lang.Thread", "java.util.concurrent.FutureTask"), (0, 1), _BODIES[:2]
    ),
    Runs(
        "thread",
        Call("java.lang.startVirtualThread", "java.lang.start", "javax.swing.invokeLater"),
        (0,),
        ("run",),
    ),
    Runs("thread", Method(("java.lang.Thread",), ("start",)), RECEIVER, ("run",)),
    Runs(
        "thread",
        Call(*(f"{it}.{name}" for it in _EXECUTORS for name in _SUBMITTING)),
        (0,),
        _BODIES,
    ),
    Runs(
        "timer",
        Call(*(f"{it}.{name}" for it in _EXECUTORS for name in _SCHEDULING)),
        (0,),
        _BODIES[:2],
    ),
    Runs("task", Call("org.quartz.newJob"), TypeArgument(0, (0,)), ("execute", "executeInternal")),
)

CHANNELS: tuple[Row, ...] = (*EVENTS, *ENTITIES, *THREADS)
