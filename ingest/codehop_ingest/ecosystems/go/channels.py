"""The tasks, hooks and timers of Go's libraries. See `channels.spec`."""

from codehop_ingest.channels.spec import Call, Receives, Row, Runs, Sends, Text
from codehop_ingest.fields.rows import dotted

_ASYNQ = "github.com/hibiken/asynq"
_SAVING = ("BeforeSave", "AfterSave")
_GORM_HOOKS = {
    "Create CreateInBatches FirstOrCreate": (*_SAVING, "BeforeCreate", "AfterCreate"),
    "Save": (*_SAVING, "BeforeCreate", "AfterCreate", "BeforeUpdate", "AfterUpdate"),
    "Updates": (*_SAVING, "BeforeUpdate", "AfterUpdate"),
    "Delete": ("BeforeDelete", "AfterDelete"),
    "Find First Last Take": ("AfterFind",),
}
"""By the calls that are given a model, its methods that they run."""
CHANNELS: tuple[Row, ...] = (
    Sends("task", Call(f"{_ASYNQ}.NewTask"), ("asynq", Text((0,)))),
    Receives(
        "task",
        Call(f"{_ASYNQ}.HandleFunc", f"{_ASYNQ}.Handle"),
        ("asynq", Text((0,))),
        (1,),
        ("ProcessTask",),
    ),
    *(
        Runs("model", Call(*dotted("gorm.io/gorm github.com/jinzhu/gorm", calls)), (0,), hooks)
        for calls, hooks in _GORM_HOOKS.items()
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
