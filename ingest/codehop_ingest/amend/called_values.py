"""Redoes the calls that edited functions make through wrappers, and refuses function pointers."""

from collections.abc import Container, Sequence

from codehop_ingest.amend.record import Whole, functions_with
from codehop_ingest.channels.pointers import Pointers
from codehop_ingest.channels.wrappers import add_wrapped_calls
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve.program import File, Symbol
from codehop_queries.model.amendment import Unfit


def add_calls_of_values(
    whole: Whole, builder: GraphBuilder, files: Sequence[File], owners: Container[Symbol]
) -> None:
    for program in {file.program for file in files}:
        if wrappers := ecosystem_of(program.name).wrappers:
            add_wrapped_calls(builder, program, wrappers)
    # The record must already know of each function whose inside has been looked at.
    for file, followed in builder.dependencies.followed.items():
        if not whole.followed.issuperset(functions_with(file, followed)):
            raise Unfit("a function calls what another function has wrapped")
    pointers = Pointers(builder)
    for file in files:
        if ecosystem_of(file.program.name).has_function_pointers and (
            any(pointers.calls_in(file))
            or any(scope.owner in owners for scope, *_ in pointers.writes_in(file))
        ):
            raise Unfit("a function calls through a function pointer, or sets one")
