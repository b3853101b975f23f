"""The threads of C and C++, and Qt's signals and slots. See `channels.spec`."""

from codehop_ingest.channels.spec import CLASS, RECEIVER, Call, MemberNamed, Method, Row, Runs

# The front end reads `SIGNAL(name())` and `SLOT(name())` as the string "name".
_CONNECT = Method((), ("connect",))
_SIGNAL = MemberNamed((0,), (1,))
_SINGLE_SHOT, _INVOKE = Call("QTimer.singleShot"), Call("QMetaObject.invokeMethod")
QT = (
    Runs("signal", _CONNECT, (2, 3), by=(1,)),
    Runs("signal", _CONNECT, MemberNamed((2,), (3,)), by=_SIGNAL),
    Runs("signal", _CONNECT, MemberNamed(CLASS, (2,)), by=_SIGNAL),
    Runs("timer", _SINGLE_SHOT, (-1,)),
    Runs("timer", _SINGLE_SHOT, MemberNamed((-2,), (-1,))),
    Runs("signal", _INVOKE, (1,)),
    Runs("signal", _INVOKE, MemberNamed((0,), (1,))),
    Runs("thread", Call("QtConcurrent.run", "QThread.create"), (0, 1)),
    Runs("thread", Method(("QThread",), ("start",)), RECEIVER, ("run",)),
)

THREADS = (
    Runs("thread", Call("pthread_create", "CreateThread", "_beginthreadex"), (2,)),
    Runs("thread", Call("thrd_create", "uv_thread_create"), (1,)),
    Runs("thread", Call("std.thread", "std.jthread", "std.async"), (0, 1)),
    Runs("callback", Call("pthread_once", "call_once", "std.call_once"), (1,)),
    Runs("callback", Call("atexit", "std.atexit")),
    Runs("wrapper", Call("std.bind", "std.bind_front")),
)

CHANNELS: tuple[Row, ...] = (*QT, *THREADS)
