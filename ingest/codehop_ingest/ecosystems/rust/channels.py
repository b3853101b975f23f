"""The calls that libraries make in Rust. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.rust.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
