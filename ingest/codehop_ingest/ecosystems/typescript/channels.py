"""The events, queues and timers of TypeScript and JavaScript. See `channels.spec`."""

from functools import partial

from codehop_ingest.channels.spec import (
    CLASS,
    RECEIVER,
    Attribute,
    Call,
    Callee,
    DecoratedWith,
    Decorator,
    Each,
    Emitter,
    First,
    Holder,
    Identity,
    MadeWith,
    Message,
    Method,
    Receives,
    Row,
    Runs,
    Sends,
    Text,
    Type,
    Value,
    Variable,
)
from codehop_ingest.channels.stores import PathStore
from codehop_ingest.channels.topics import TO_CLIENT, TO_SERVER
from codehop_ingest.frameworks.spec import ALL

_EMITTERS = (
    *(f"{it}.EventEmitter" for it in ("events", "node:events", "eventemitter3", "stream")),
    *("events", "node:events", "eventemitter3", "eventemitter2.EventEmitter2", "mitt"),
    *("mitt.Emitter", "emittery", "tiny-emitter", "tiny-typed-emitter.TypedEmitter"),
    *("nanoevents.createNanoEvents", "typed-emitter"),
)
_LISTENING = ("on", "once", "addListener", "prependListener", "prependOnceListener")
_FLUENT = (*_LISTENING, "off", "removeListener", "removeAllListeners", "setMaxListeners")
_EVENT = First(Text((0,)), Identity((0,)))
_NEST_EMITTER = Method(
    ("@nestjs/event-emitter.EventEmitter2", "eventemitter2.EventEmitter2"), ("emit", "emitAsync")
)
_MOST_LEVELS = 4


def _pattern(name: str, level: int, is_deep: bool) -> str:
    """A pattern that fits an event's name: with `*` for one level, or `**` from that level on."""
    levels = name.split(".")
    rest = ["**"] if is_deep else ["*", *levels[level + 1 :]]
    return ".".join(levels[:level] + rest) if level < len(levels) else ""


_PATTERNS = [
    Text((0,), partial(_pattern, level=level, is_deep=is_deep))
    for level in range(_MOST_LEVELS)
    for is_deep in (False, True)
]
_CQRS = "@nestjs/cqrs"
EVENTS = (
    Sends("event", Method(_EMITTERS, ("emit", "emitAsync"), _FLUENT), (Emitter(RECEIVER), _EVENT)),
    Receives("event", Method(_EMITTERS, _LISTENING, _FLUENT), (Emitter(RECEIVER), _EVENT), (1,)),
    Sends("event", Method((), ("dispatchEvent",)), (Text(MadeWith((0,), (0,))), Emitter(RECEIVER))),
    Receives("event", Method((), ("addEventListener",)), (Text((0,)), Emitter(RECEIVER)), (1,)),
    Sends("event", _NEST_EMITTER, ("nest", Each(_EVENT, *_PATTERNS))),
    Sends("event", _NEST_EMITTER, (Emitter(RECEIVER), Each(*_PATTERNS))),
    Receives("event", Method(_EMITTERS, ("onAny",), _FLUENT), (Emitter(RECEIVER), "**"), (0,)),
    Receives("event", Decorator("@nestjs/event-emitter.OnEvent"), ("nest", _EVENT)),
    Sends(
        "event",
        Call(*(f"{_CQRS}.{it}" for it in ("execute", "publish", "apply"))),
        (Message((0,)),),
    ),
    Receives(
        "event",
        Decorator(*(f"{_CQRS}.{it}Handler" for it in ("Command", "Query", "Events"))),
        (Message((ALL,)),),
        methods=("execute", "handle"),
    ),
)

_SERVER_SOCKETS = tuple(
    f"socket.io.{it}" for it in ("Server", "Namespace", "Socket", "BroadcastOperator")
)
_CLIENT_SOCKETS = (
    "socket.io-client",
    *(f"socket.io-client.{it}" for it in ("io", "connect", "Socket")),
)
_EMITTING, _OPTIONS = ("emit", "emitWithAck"), (*_FLUENT, "timeout", "compress")
SOCKETS = (
    Sends("event", Method(_SERVER_SOCKETS, _EMITTING, _OPTIONS), (TO_CLIENT, Text((0,)))),
    Sends("event", Method(_CLIENT_SOCKETS, _EMITTING, _OPTIONS), (TO_SERVER, Text((0,)))),
    Receives("event", Method(_SERVER_SOCKETS, _LISTENING, _FLUENT), (TO_SERVER, Text((0,))), (1,)),
    Receives("event", Method(_CLIENT_SOCKETS, _LISTENING, _FLUENT), (TO_CLIENT, Text((0,))), (1,)),
    Receives("event", Decorator("@nestjs/websockets.SubscribeMessage"), (TO_SERVER, Text((0,)))),
)


def _in_sagas(*effects: str) -> list[str]:
    return [f"{it}.{name}" for it in ("redux-saga", "typed-redux-saga") for name in effects]


# An action's key is its creator. A thunk's actions, as `load.fulfilled`, go by the thunk.
_MATCHERS: tuple[Value, ...] = ((0,), Attribute((0,), "matcher"))
_CREATORS: tuple[Value, ...] = (
    (0,),
    Attribute((0,), "actionCreator"),
    *(MadeWith(it, (ALL,)) for it in _MATCHERS),
)
_ACTION = ("redux", Each(*(Variable(it) for each in _CREATORS for it in (each, Holder(each)))))
REDUX = (
    Sends("event", Method((), ("dispatch",)), ("redux", Variable(Callee((0,))))),
    Receives("event", Method((), ("addCase", "addMatcher")), _ACTION, (-1,)),
    Receives("event", Method((), ("startListening",)), _ACTION, Attribute((0,), "effect")),
    Sends("event", Call(*_in_sagas("put", "putResolve")), ("redux", Variable(Callee((-1,))))),
    Receives("event", Call(*_in_sagas("takeEvery", "takeLatest", "takeLeading")), _ACTION, (1,)),
    Runs("callback", Call(*_in_sagas("call", "fork", "spawn"))),
)

VUEX = PathStore(
    "event",
    "vuex",
    makers=("createStore", "Store"),
    registrar="registerModule",
    children="modules",
    switch="namespaced",
    methods={"dispatch": "actions", "commit": "mutations"},
    from_root="root",
    views={"getters": "getters"},
    root_views={"rootGetters": "getters"},
    state="state",
    root_state="rootState",
    mappers={f"map{it.title()}": it for it in ("actions", "mutations", "getters", "state")},
    binder="createNamespacedHelpers",
    folder="store",
    marks=("state", "mutations", "getters"),
)

_QUEUES = ("bullmq.Queue", "bull", "bull.Queue", "bee-queue")
_AGENDA = ("agenda", "agenda.Agenda", "@hokify/agenda.Agenda")
_BOSS = ("pg-boss", "pg-boss.PgBoss")
_NEST_BULL = ("@nestjs/bull", "@nestjs/bullmq")
_PROCESSOR = tuple(f"{each}.Processor" for each in _NEST_BULL)
_QUEUE = First(
    Text(MadeWith(RECEIVER, (0,))),
    Text(DecoratedWith(RECEIVER, tuple(f"{each}.InjectQueue" for each in _NEST_BULL))),
)
TASKS = (
    Sends(
        "task",
        Method(_QUEUES, ("add", "addBulk", "createJob", "upsertJobScheduler")),
        ("queue", _QUEUE),
    ),
    Receives("task", Call("bullmq.Worker"), ("queue", Text((0,))), (1,)),
    Receives("task", Method(_QUEUES, ("process",)), ("queue", _QUEUE), (-1,)),
    Receives("task", Decorator(*_PROCESSOR), ("queue", Text((0,))), methods=("process",)),
    Receives(
        "task", Decorator("@nestjs/bull.Process"), ("queue", Text(DecoratedWith(CLASS, _PROCESSOR)))
    ),
    Sends("task", Method(_AGENDA, ("now", "create")), ("agenda", Text((0,)))),
    Sends("task", Method(_AGENDA, ("schedule", "every")), ("agenda", Text((1,)))),
    Receives("task", Method(_AGENDA, ("define",)), ("agenda", Text((0,))), (slice(1, 3),)),
    Sends("task", Method(_BOSS, ("send", "sendAfter", "schedule")), ("boss", Text((0,)))),
    Receives("task", Method(_BOSS, ("work",)), ("boss", Text((0,))), (-1,)),
)

_STORES = ("typeorm.Repository", "typeorm.EntityManager")
_LISTENERS = {"save": ("Insert", "Update"), "remove": ("Remove",), "softRemove": ("SoftRemove",)}
"""By the methods that write an entity, the events whose listeners they may run."""
ENTITIES = tuple(
    row
    for call, events in _LISTENERS.items()
    for hooks in [(f"typeorm.{when}{it}" for when in ("Before", "After") for it in events)]
    for row in (
        Sends("model", Method(_STORES, (call,)), (call, Type((0,), ancestors=True))),
        Sends(
            "model",
            Method(("typeorm.BaseEntity",), (call,)),
            (call, Type(RECEIVER, ancestors=True)),
        ),
        Receives("model", Decorator(*hooks), (call, Type(CLASS))),
    )
)

_TIMERS = ("setTimeout", "setInterval", "setImmediate", "requestAnimationFrame", "queueMicrotask")
_GLOBALS = ("", "window.", "globalThis.", "timers.", "node:timers.")
TIMERS = (
    Runs("timer", Call(*(on + name for on in _GLOBALS for name in _TIMERS), "process.nextTick")),
    Runs(
        "timer",
        Call("node-cron.schedule", "node-schedule.scheduleJob", "cron.CronJob", "croner.Cron"),
        (slice(1, 3),),
    ),
)

CHANNELS: tuple[Row | PathStore, ...] = (
    *EVENTS,
    *SOCKETS,
    *REDUX,
    VUEX,
    *TASKS,
    *ENTITIES,
    *TIMERS,
)
