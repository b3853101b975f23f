"""The tasks and timers of Go's libraries. See `channels.spec`."""

from codehop_ingest.channels.spec import Call, Receives, Row, Runs, Sends, Text

_ASYNQ = "github.com/hibiken/asynq"
CHANNELS: tuple[Row, ...] = (
    Sends("task", Call(f"{_ASYNQ}.NewTask"), ("asynq", Text((0,)))),
    Receives(
        "task",
        Call(f"{_ASYNQ}.HandleFunc", f"{_ASYNQ}.Handle"),
        ("asynq", Text((0,))),
        (1,),
        ("ProcessTask",),
    ),
    Runs("thread", Call("golang.org/x/sync.Go", "golang.org/x/sync.TryGo", "sync.Go")),
    Runs("callback", Call("sync.Do", "sync.OnceFunc", "sync.OnceValue", "sync.OnceValues")),
    Runs("timer", Call("time.AfterFunc", "context.AfterFunc"), (1,)),
    Runs(
        "timer",
        Call("github.com/robfig/cron.AddFunc", "github.com/robfig/cron.AddJob"),
        (1,),
        ("Run",),
    ),
)
