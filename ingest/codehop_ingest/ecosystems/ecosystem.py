"""The record that each language's folder fills in, with one part for each engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from codehop_ingest.channels.rpc import Services
from codehop_ingest.channels.spec import Row
from codehop_ingest.channels.stores import PathStore
from codehop_ingest.channels.wrappers import Wrappers
from codehop_ingest.crossrepo.spec import DeclaredClient, Packaging, Sender
from codehop_ingest.fields.spec import Orm
from codehop_ingest.frameworks import Wiring
from codehop_ingest.requests.spec import Requesting
from codehop_ingest.templates.spec import Templating
from codehop_ingest.usage.conventions import Conventions


@dataclass(frozen=True)
class Ecosystem:
    wiring: Wiring = field(default_factory=Wiring)
    conventions: Conventions = field(default_factory=Conventions)
    packaging: Packaging | None = None
    """None if no import can lead from one project into another."""
    http_clients: Mapping[str, Sender] = field(default_factory=dict)
    """The functions that send a request, by their external names without `()` and `[]`."""
    channels: tuple[Row | PathStore, ...] = ()
    orms: tuple[Orm, ...] = ()
    declared_clients: tuple[DeclaredClient, ...] = ()
    services: Services | None = None
    wrappers: Wrappers | None = None
    has_function_pointers: bool = False
    """Whether a call through a field runs each function that is stored in that field."""
    templating: Templating | None = None
    requesting: Requesting = field(default_factory=Requesting)
