"""Works out what names, members and calls refer to, in every language, from facts alone.

Other packages import only from here: `Resolver`, which answers their questions, and the data types
of its answers. `engine.py` lists the parts behind it, and `values.py` says what a type is.
"""

from codehop_ingest.expressions import Access
from codehop_ingest.resolve.calls import CallTarget
from codehop_ingest.resolve.hierarchy import as_external
from codehop_ingest.resolve.memo import ALIGNMENT
from codehop_ingest.resolve.outcomes import (
    ExternalCall,
    ExternalImport,
    Outcome,
    Reason,
    Resolution,
    ResolvedEdge,
    Unresolved,
)
from codehop_ingest.resolve.program import (
    File,
    Program,
    Scope,
    Symbol,
    outermost_function,
    shortened,
    symbol_ids,
)
from codehop_ingest.resolve.reaching_definitions import local_binding, local_values, reaching
from codehop_ingest.resolve.resolver import Resolver
from codehop_ingest.resolve.signatures import (
    NO_PARAMETER,
    declaring_scope,
    pair_arguments,
    takes_receiver,
)
from codehop_ingest.resolve.sites.collect import Site, SiteKind
from codehop_ingest.resolve.sites.references import symbols_in
from codehop_ingest.resolve.values import (
    AtomicType,
    Class,
    External,
    Found,
    Function,
    Instance,
    Module,
    Quoted,
    ResolvedBinding,
    Values,
    bindings_in,
    names_class,
)
