"""The calls that libraries make in C#. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.csharp.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
