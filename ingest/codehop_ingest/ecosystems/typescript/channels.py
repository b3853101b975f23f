"""The calls that libraries make in TypeScript. See `channels.spec`."""

from codehop_ingest.channels.spec import Row
from codehop_ingest.ecosystems.typescript.calls import CALLS

CHANNELS: tuple[Row, ...] = (*CALLS,)
