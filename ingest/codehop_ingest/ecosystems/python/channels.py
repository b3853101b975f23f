"""The calls that libraries make in Python. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.python.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
