"""The calls that libraries make in Go. See `channels.spec`."""

from codehop_ingest.channels.spec import Row

CHANNELS: tuple[Row, ...] = ()
