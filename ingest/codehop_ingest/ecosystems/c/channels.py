"""The calls that libraries make in C and C++. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.c.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
