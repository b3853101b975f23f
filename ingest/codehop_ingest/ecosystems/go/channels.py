"""The calls that libraries make in Go. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.go.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
