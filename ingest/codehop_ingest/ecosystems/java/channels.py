"""The calls that libraries make in Java. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.java.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
