"""The one resolver: binds every language's references, and sees nothing but facts."""

from codehop_ingest.resolve.outcomes import (
    ExternalCall,
    ExternalImport,
    Outcome,
    ResolvedEdge,
    Unresolved,
)
from codehop_ingest.resolve.resolver import Resolver

__all__ = ["ExternalCall", "ExternalImport", "Outcome", "ResolvedEdge", "Resolver", "Unresolved"]
