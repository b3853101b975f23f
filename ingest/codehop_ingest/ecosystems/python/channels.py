"""The tasks, signals and threads of Python's libraries. See `channels.spec`."""

from codehop_ingest.channels.spec import (
    CLASS,
    DEFINITION,
    RECEIVER,
    Attribute,
    Call,
    ClassNamed,
    Decorator,
    Each,
    Emitter,
    FileName,
    First,
    Forwards,
    Holder,
    Identity,
    MadeWith,
    Method,
    Name,
    Part,
    Provided,
    Receives,
    Record,
    Row,
    Runs,
    Sends,
    Subclass,
    Text,
    Type,
    TypeArgument,
    Value,
    Variable,
    Where,
    Without,
)
from codehop_ingest.channels.topics import TO_CLIENT, TO_SERVER

# A function has these members only if a decorator has made it a task, whoever wrote that.
_OF_A_TASK = (
    *("delay", "apply_async", "apply", "s", "si", "signature", "subtask", "map", "starmap"),
    *("chunks", "delay_on_commit", "apply_async_on_commit"),  # Celery
    *("send", "send_with_options", "message", "message_with_options"),  # Dramatiq
    *("schedule", "call_local", "queue"),  # Huey, Flask-RQ
    *("enqueue", "aenqueue", "using"),  # Django
    *("kiq", "kicker", "defer", "defer_async", "configure", "remote"),  # Taskiq, Procrastinate, Ray
)
_CELERY_TASKS = ("celery.shared_task", "celery.task")
_TASK_MAKERS = (*_CELERY_TASKS, "dramatiq.actor", "huey.task", "django.tasks.task", "ray.remote")
_TASK_NAME = (First(Text(("name",)), Identity(DEFINITION)),)
_FUNCTION = ("f", "fn", "func")
_RQ = ("rq", "django_rq", "flask_rq2", "rq_scheduler")
_DJANGO_Q = Call(
    *(f"django_q.{each}" for each in ("async_task", "AsyncTask", "async_iter", "schedule"))
)
_BEAT_ENTRY = Record("task", "schedule")
_BEAT_MODELS = Call(
    *(
        f"django_celery_beat.{each}"
        for each in ("PeriodicTask", "create", "get_or_create", "update_or_create")
    )
)
TASKS: tuple[Row, ...] = (
    Runs("task", Method((), _OF_A_TASK), RECEIVER),
    Runs("task", Method(("celery.Task",), _OF_A_TASK[:7]), RECEIVER, methods=("run",)),
    Sends("task", Call("celery.send_task", "celery.signature"), (Text((0, "name")),)),
    Runs("task", Method(_TASK_MAKERS, _OF_A_TASK), MadeWith(RECEIVER, (0,))),
    Runs("task", Method(("celery.register_task",), _OF_A_TASK), MadeWith(RECEIVER, (0,)), ("run",)),
    Runs("task", Method((), ("add_periodic_task",)), (1, "sig")),
    Sends("task", _BEAT_ENTRY, (Text(("task",)),)),
    Runs("task", _BEAT_ENTRY, Holder(("task",)), methods=("run",)),
    Sends("task", _BEAT_MODELS, (Text(("task",)),)),
    Sends("task", _BEAT_MODELS, (Text(Attribute(("defaults",), "task")),)),
    Runs("task", _BEAT_MODELS, Holder(("task",)), methods=("run",)),
    Sends("task", Call("redbeat.RedBeatSchedulerEntry"), (Text((1, "task")),)),
    Receives("task", Decorator(*_CELERY_TASKS), _TASK_NAME),
    Receives("task", Call(*_CELERY_TASKS), _TASK_NAME, (0,)),
    Receives("task", Subclass(("celery.Task",), ("run",)), (Text(Attribute(CLASS, "name")),)),
    *(
        Runs("task", Call(*(f"{it}.{name}" for it in _RQ)), (position, *_FUNCTION), by_name=True)
        for position, names in enumerate(
            [("enqueue", "enqueue_call"), ("enqueue_at", "enqueue_in", "schedule", "cron")]
        )
        for name in names
    ),
    Runs("task", _DJANGO_Q, (0, "func"), by_name=True),
    Runs("task", _DJANGO_Q, ("hook",), by_name=True),
    Runs(
        "task", Call("apscheduler.add_job", "flask_apscheduler.add_job"), (0, "func"), by_name=True
    ),
    Runs("task", Record("func", "trigger"), ("func",), by_name=True),  # Flask-APScheduler's jobs
    Runs("task", Call("arq.cron"), (0, "coroutine"), by_name=True),
    Runs(
        "task",
        Call(
            "schedule.do",
            "fastapi.add_task",
            "starlette.add_task",
            "starlette.BackgroundTask",
            "quart.add_background_task",
        ),
        (0, "func"),
    ),
    Sends("task", Method((), ("enqueue_job",)), ("arq", Text((0, "function")))),
    Receives(
        "task",
        ClassNamed("WorkerSettings"),
        ("arq", Name(DEFINITION)),
        Attribute(CLASS, "functions"),
    ),
    Receives("task", Call("arq.Worker"), ("arq", Name(DEFINITION)), (0, "functions")),
    Receives("task", Call("arq.func"), ("arq", Text(("name",))), (0, "coroutine")),
)

# A signal's key is the signal and then its sender. Where that is not known at one end, all meet.
_ANY_SENDER, _UNKNOWN_SENDER, _UNKNOWN_FILTER = "any", "unknown", "unknown filter"
_USER_SETTING = "django.conf.settings.AUTH_USER_MODEL"


def _model_label(text: str) -> str:
    """A model may be named as `app.Model`, in any case."""
    return "model:" + text.rpartition(".")[2].lower()


def _from(sender: tuple[int | str, ...]) -> Part:
    """What a receiver's filter lets through."""
    known = Each(
        Type(sender, ancestors=True),
        Type(sender, external=True),
        Text(sender, _model_label),
        Variable(Holder(sender)),
    )
    return Each(
        _UNKNOWN_SENDER,
        First(
            Without(sender, _ANY_SENDER),
            Each(known, Identity(sender, imported_only=True)),
            _UNKNOWN_FILTER,
        ),
    )


_SENT_BY = Each(_ANY_SENDER, _UNKNOWN_FILTER, First(Type((0, "sender")), _UNKNOWN_SENDER))
_SENDING = ("send", "send_robust", "asend", "asend_robust", "send_async")
_BLINKER = ("blinker.signal", "blinker.Signal", "blinker.NamedSignal", "flask.signals.signal")
_QT_SIGNALS = (
    "PyQt5.pyqtSignal",
    "PyQt6.pyqtSignal",
    "PySide2.Signal",
    "PySide6.Signal",
    "qtpy.Signal",
)
_BY_NAME = Text(MadeWith(RECEIVER, (0, "name")))
_CONNECTED, _FILTER = (0, "receiver"), (1, "sender")
SIGNALS: tuple[Row, ...] = (
    Sends(
        "signal",
        Method(("django.dispatch.Signal", *_BLINKER), _SENDING),
        (Identity(RECEIVER), _SENT_BY),
    ),
    Sends(
        "signal",
        Method((), _SENDING),
        (Identity(RECEIVER, imported_only=True), _SENT_BY),
    ),
    Receives("signal", Method((), ("connect",)), (Identity(RECEIVER), _from(_FILTER)), _CONNECTED),
    Receives(
        "signal",
        Decorator("django.dispatch.receiver"),
        (Identity((0, "signal")), _from(("sender",))),
    ),
    Receives(
        "signal",
        Decorator("blinker.connect_via", "flask.connect_via"),
        (Identity(RECEIVER), _from((0, "sender"))),
    ),
    # blinker's `signal(name)` gives the same object wherever it is called.
    Sends("signal", Call("blinker.signal.send"), (_BY_NAME, _SENT_BY)),
    Receives("signal", Call("blinker.signal.connect"), (_BY_NAME, _from(_FILTER)), _CONNECTED),
    Sends("signal", Method(_QT_SIGNALS, ("emit",)), (Identity(RECEIVER), _ANY_SENDER)),
    *(
        Sends(
            "signal",
            Call(f"django.contrib.auth.{name}", f"django.contrib.auth.a{name}"),
            (
                Each(f"django.contrib.auth.{signal}", f"django.contrib.auth.signals.{signal}"),
                _UNKNOWN_SENDER,
            ),
        )
        for name, signal in (
            ("login", "user_logged_in"),
            ("logout", "user_logged_out"),
            ("authenticate", "user_login_failed"),
        )
    ),
)


def _fires(action: str, at: Where, model: Value, *aliases: str) -> Sends:
    """Django sends `pre_ACTION` and `post_ACTION` for a model."""
    signals = Each(*(f"django.db.models.signals.{when}_{action}" for when in ("pre", "post")))
    senders = Each(_ANY_SENDER, Type(model, external=True), Name(model, _model_label), *aliases)
    return Sends("signal", at, (signals, senders))


def _saves(at: Where, model: Value) -> tuple[Row, ...]:
    """Django calls a model's `save`, which may be the project's own."""
    return _fires("save", at, model), Runs("model", at, model, methods=("save",))


def _deletes(at: Where, model: Value) -> tuple[Row, ...]:
    return _fires("delete", at, model), Runs("model", at, model, methods=("delete",))


def _meta_model(of: Value) -> Value:
    return Attribute(Attribute(of, "Meta"), "model")


_USERS = tuple(
    f"django.contrib.auth.{each}" for each in ("User", "AbstractUser", "AbstractBaseUser")
)
_MODELS = ("django.db.Model", *_USERS)
_MANAGERS = ("django.Manager", "django.QuerySet", "django.RelatedManager", "django.UserManager")
_CREATING = tuple(
    f"{prefix}{name}"
    for name in ("create", "get_or_create", "update_or_create")
    for prefix in ("", "a")
)
_CREATING_USER = ("create_user", "create_superuser", "acreate_user", "acreate_superuser")
_MANAGED, _VIEWED = TypeArgument(0, RECEIVER), Attribute(CLASS, "model")
_SERIALIZER, _FORM = Attribute(CLASS, "serializer_class"), Attribute(CLASS, "form_class")
_FORMS = ("django.forms.Form", "django.forms.ModelForm")
_SERIALIZED = _meta_model(_SERIALIZER)
_SERIALIZERS = ("rest_framework.Serializer", "rest_framework.ModelSerializer")
_EDITING_VIEWS = ("django.views.CreateView", "django.views.UpdateView")
_REST_VIEW_SET = "rest_framework.ModelViewSet"
_REST_SAVING = tuple(
    f"rest_framework.{each}"
    for each in (
        "CreateModelMixin",
        "UpdateModelMixin",
        "CreateAPIView",
        "UpdateAPIView",
        "ListCreateAPIView",
        "RetrieveUpdateAPIView",
        "RetrieveUpdateDestroyAPIView",
    )
)
_REST_DELETING = tuple(
    f"rest_framework.{each}"
    for each in (
        "DestroyModelMixin",
        "DestroyAPIView",
        "RetrieveDestroyAPIView",
        "RetrieveUpdateDestroyAPIView",
    )
)


def _rest_views(action: str) -> Subclass:
    return Subclass((_REST_VIEW_SET, *(each for each in _REST_SAVING if action in each)))


MODEL_SIGNALS = (
    _fires("save", Method(_MODELS, ("save", "save_base")), RECEIVER),
    _fires("save", Method(_USERS, ("save", "asave")), RECEIVER, _USER_SETTING),
    _fires("save", Method((), _CREATING_USER), _MANAGED, _USER_SETTING),
    _fires("delete", Method(_MODELS, ("delete",)), RECEIVER),
    _fires("delete", Method(_USERS, ("delete", "adelete")), RECEIVER, _USER_SETTING),
    _fires("delete", Method(_MANAGERS, ("delete", "adelete")), _MANAGED),
    # The sender of `m2m_changed` is written as `Model.field.through`.
    Sends(
        "signal",
        Method(_MANAGERS, ("add", "remove", "set", "clear")),
        ("django.db.models.signals.m2m_changed", Each(_ANY_SENDER, Variable(RECEIVER))),
    ),
    *_saves(Method(_MODELS, ("asave",)), RECEIVER),
    *_saves(Method(_MANAGERS, (*_CREATING, *_CREATING_USER)), _MANAGED),
    *_saves(
        Method(("django.forms.ModelForm", "rest_framework.ModelSerializer"), ("save",)),
        _meta_model(RECEIVER),
    ),
    *_saves(Subclass(_EDITING_VIEWS), _VIEWED),
    *_saves(Subclass(_EDITING_VIEWS), _meta_model(_FORM)),
    *_saves(Subclass((_REST_VIEW_SET, *_REST_SAVING)), _SERIALIZED),
    # A serializer or a form runs its own hooks, and a generic view runs those of the one it names.
    Runs("model", Method(_SERIALIZERS, ("save",)), RECEIVER, methods=("create", "update")),
    Runs("model", Method(_SERIALIZERS, ("is_valid",)), RECEIVER, methods=("validate",)),
    Runs("model", Method(_FORMS, ("is_valid",)), RECEIVER, methods=("clean",)),
    Runs("model", _rest_views("Create"), _SERIALIZER, methods=("validate", "create")),
    Runs("model", _rest_views("Update"), _SERIALIZER, methods=("validate", "update")),
    Runs("model", Subclass(_EDITING_VIEWS), _FORM, methods=("clean", "save")),
    Runs("model", Subclass(("django.views.FormView",)), _FORM, methods=("clean",)),
    *_deletes(Method(_MODELS, ("adelete",)), RECEIVER),
    *_deletes(Subclass(("django.views.DeleteView",)), _VIEWED),
    *_deletes(Subclass((_REST_VIEW_SET, *_REST_DELETING)), _SERIALIZED),
)


def _model(of: Value) -> Part:
    """A relation's target, as `_fires` and `_from` spell it."""
    return Each(Type(of, external=True), Text(of, _model_label), Identity(of, imported_only=True))


_RELATIONS = Call("django.ForeignKey", "django.OneToOneField", "mptt.TreeForeignKey")
_TARGET = _model((0, "to"))
_HOLDER = Each(Type(CLASS), Name(CLASS, _model_label))
CASCADES = tuple(
    row
    for signal in ("django.db.models.signals.pre_delete", "django.db.models.signals.post_delete")
    for row in (
        Forwards(
            "signal",
            _RELATIONS,
            (signal, Provided((1, "on_delete"), "CASCADE", _TARGET)),
            (signal, _HOLDER),
        ),
        Forwards("signal", Call("django.GenericRelation"), (signal, _HOLDER), (signal, _TARGET)),
    )
)


def _of_session(method: str) -> Call:
    return Call(*(f"{each}.{method}" for each in ("sqlalchemy", "flask_sqlalchemy", "sqlmodel")))


def _flushes(method: str, *actions: str) -> Sends:
    """SQLAlchemy's listeners run when the session that is given an object writes it."""
    events = Each(*(f"{when}_{action}" for when in ("before", "after") for action in actions))
    return Sends("event", _of_session(method), (Type((0, "instance"), ancestors=True), events))


_LISTENED = (First(Type((0, "target")), "session"), Text((1, "identifier")))
_FLUSHING = ("before_flush", "after_flush", "after_flush_postexec")
_SESSION_EVENTS = {
    "flush": _FLUSHING,
    "commit": (*_FLUSHING, "before_commit", "after_commit"),
    "rollback": ("after_rollback", "after_soft_rollback"),
}
ORM_EVENTS: tuple[Row, ...] = (
    _flushes("add", "insert", "update"),
    _flushes("merge", "insert", "update"),
    _flushes("delete", "delete"),
    *(
        Sends("event", _of_session(method), (Each("session", Type(RECEIVER)), Each(*events)))
        for method, events in _SESSION_EVENTS.items()
    ),
    Receives(
        "event", Decorator("sqlalchemy.listens_for", "flask_sqlalchemy.listens_for"), _LISTENED
    ),
    Receives("event", Call("sqlalchemy.listen", "flask_sqlalchemy.listen"), _LISTENED, (2, "fn")),
)


_EMITTERS = ("pyee.EventEmitter", "pyee.AsyncIOEventEmitter", "pymitter.EventEmitter")
_EVENT = Emitter(RECEIVER), Text((0, "event"))
EMITTERS = (
    Sends("event", Method(_EMITTERS, ("emit", "emit_async")), _EVENT),
    Receives("event", Method(_EMITTERS, ("on", "once", "add_listener")), _EVENT, (1, "f", "func")),
    Receives("event", Decorator("pyee.on", "pyee.once", "pyee.listens_to", "pymitter.on"), _EVENT),
)


def _socket(classes: str, sends: str, receives: str) -> tuple[Row, ...]:
    """One side of Socket.IO."""
    emit, on, event, on_event = (
        [f"{each}.{method}" for each in classes.split()]
        for method in ("emit", "on", "event", "on_event")
    )
    name = Text((0, "event", "message"))
    return (
        Sends("event", Call(*emit), (sends, name)),
        Receives("event", Decorator(*on), (receives, name)),
        Receives("event", Decorator(*event), (receives, Name(DEFINITION))),
        Receives("event", Call(*on, *on_event), (receives, name), (1, "handler")),
    )


SOCKETS = (
    *_socket("flask_socketio socketio.Server socketio.AsyncServer", TO_CLIENT, TO_SERVER),
    *_socket("socketio.Client socketio.AsyncClient", TO_SERVER, TO_CLIENT),
)


def _runs(kind: str, argument: tuple[int | str, ...], names: str) -> Runs:
    return Runs(kind, Call(*names.split()), argument, methods=("__call__",))


_POOLS = (
    "apply",
    "apply_async",
    "map",
    "map_async",
    "imap",
    "imap_unordered",
    "starmap",
    "starmap_async",
)
THREADS = (
    _runs("thread", (1, "target"), "threading.Thread multiprocessing.Process"),
    Runs(
        "thread",
        Method(("threading.Thread", "multiprocessing.Process"), ("start",)),
        RECEIVER,
        ("run",),
    ),
    _runs(
        "thread",
        (0, *_FUNCTION),
        """
        concurrent.futures.submit concurrent.futures.map asyncio.to_thread _thread.start_new_thread
        anyio.run_sync anyio.run trio.run_sync trio.run gevent.spawn eventlet.spawn joblib.delayed
        fastapi.run_in_threadpool starlette.run_in_threadpool twisted.deferToThread
    """,
    ),
    _runs("thread", (0, "func"), " ".join(f"multiprocessing.{each}" for each in _POOLS)),
    _runs(
        "thread",
        ("initializer",),
        "concurrent.ThreadPoolExecutor concurrent.ProcessPoolExecutor multiprocessing.Pool",
    ),
    # An event loop or a task group is often of no known type, and these names are theirs alone.
    Runs("thread", Method((), ("run_in_executor",)), (1, "func")),
    Runs("thread", Method((), ("start_soon",))),
    Runs("callback", Method((), ("call_soon", "call_soon_threadsafe", "add_done_callback"))),
    _runs(
        "timer",
        (1, "function", "callback"),
        "threading.Timer asyncio.call_later asyncio.call_at gevent.spawn_later",
    ),
    _runs("timer", (2, "action"), "sched.enter sched.enterabs"),
    _runs("callback", (0, "func"), "django.db.on_commit atexit.register contextvars.run"),
    _runs(
        "wrapper",
        (0,),
        """
        functools.partial functools.partialmethod asgiref.sync_to_async asgiref.async_to_sync
        channels.database_sync_to_async
    """,
    ),
)

_COMMAND = ("__init__", "add_arguments", "execute", "handle", "handle_label", "handle_app_config")
COMMANDS: tuple[Row, ...] = (
    Sends("command", Call("django.call_command"), (Text((0, "command_name")),)),
    Receives("command", ClassNamed("Command"), (FileName(),), methods=_COMMAND),
)

CHANNELS: tuple[Row, ...] = (
    *COMMANDS,
    *TASKS,
    *SIGNALS,
    *MODEL_SIGNALS,
    *CASCADES,
    *ORM_EVENTS,
    *EMITTERS,
    *SOCKETS,
    *THREADS,
)
