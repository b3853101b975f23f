"""Chooses among another project's overloads, knowing types only by their bare names."""

from collections.abc import Iterator

from codehop_queries.model.interface import ARRAY, Export, Library

_NEVER = float("-inf")
NO_FIT = (_NEVER, False)


def fit_of(function: Export, arguments: tuple[str, ...], library: Library) -> tuple[float, bool]:
    """How well the types agree, and then whether no arguments have to be gathered."""
    fits = [
        (sum(_agreement(*pair, library) for pair in zip(types, arguments, strict=True)), is_plain)
        for types, is_plain in _forms(function, len(arguments))
    ]
    return max((fit for fit in fits if fit[0] > _NEVER), default=NO_FIT)


def _forms(function: Export, count: int) -> Iterator[tuple[tuple[str, ...], bool]]:
    """The types that so many arguments may go to. A variadic function also takes an array."""
    parameters = function.parameters or ()
    if not function.is_variadic:
        if count == len(parameters):
            yield parameters, True
        return
    fixed, rest = parameters[:-1], parameters[-1]
    if count >= len(fixed):
        yield (*fixed, *[rest] * (count - len(fixed))), False
    if count == len(parameters):
        yield (*fixed, rest + ARRAY), False


def _agreement(parameter: str, argument: str, library: Library) -> float:
    accepted_as = argument.split()
    if not parameter or not accepted_as:
        return 0
    if parameter in accepted_as:
        return 1 + 1 / (1 + accepted_as.index(parameter))
    ends = (parameter, accepted_as[0])
    has_primitive = any(each.replace(ARRAY, "") in library.primitives for each in ends)
    # Otherwise it may be a subtype through ancestors that its own project cannot see.
    return _NEVER if has_primitive or ends[0].endswith(ARRAY) != ends[1].endswith(ARRAY) else -1
