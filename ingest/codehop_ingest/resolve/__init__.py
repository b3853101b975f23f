"""The one resolver: binds every language's references, and sees nothing but facts."""

from codehop_ingest.resolve.outcomes import Link, Outcome, OutsideCall, OutsideImport, Unresolved
from codehop_ingest.resolve.resolver import Resolver

__all__ = ["Link", "Outcome", "OutsideCall", "OutsideImport", "Resolver", "Unresolved"]
