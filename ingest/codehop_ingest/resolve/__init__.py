"""Works out what names, members and calls refer to, in every language, from facts alone.

Other packages import only from here: `Resolver`, which answers their questions, and the data types
of its answers. `Project` has the tasks that resolve files, and `Waker` says which to run again.
`engine.py` lists the parts behind it, and `values.py` says what a type is.
"""

from codehop_ingest.expressions import Access
from codehop_ingest.resolve.argument_inference import arrived
from codehop_ingest.resolve.calls import CallTarget
from codehop_ingest.resolve.hierarchy import as_external
from codehop_ingest.resolve.memo import ALIGNMENT
from codehop_ingest.resolve.modules import Heading, ModuleLog
from codehop_ingest.resolve.outcomes import (
    ExternalCall,
    ExternalImport,
    Outcome,
    Reason,
    Resolution,
    ResolvedEdge,
    Unresolved,
)
from codehop_ingest.resolve.part import Phase
from codehop_ingest.resolve.program import (
    FUNCTIONS,
    File,
    Program,
    Scope,
    Symbol,
    member_key,
    outermost_function,
    shortened,
    symbol_ids,
)
from codehop_ingest.resolve.project import NAMED_KINDS, PROJECT_KINDS, STUBS, Project
from codehop_ingest.resolve.reaching_definitions import local_binding, local_values, reaching
from codehop_ingest.resolve.resolver import Resolver, file_read
from codehop_ingest.resolve.rounds import ROUNDS
from codehop_ingest.resolve.signatures import (
    NO_PARAMETER,
    declaring_scope,
    pair_arguments,
    takes_receiver,
)
from codehop_ingest.resolve.sites.collect import Site, SiteKind
from codehop_ingest.resolve.sites.references import symbols_in
from codehop_ingest.resolve.spelling import spelled_in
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
from codehop_ingest.resolve.waking import PROJECT, READS, WAKING, Changes, Waker
