"""The threads of Rust's libraries. See `channels.spec`."""

from codehop_ingest.channels.spec import Call, Row, Runs

CHANNELS: tuple[Row, ...] = (
    Runs(
        "thread", Call("std.spawn", "rayon.spawn", "tokio.spawn_blocking", "tokio.block_in_place")
    ),
    Runs("thread", Call("rayon.join"), (0, 1)),
)
