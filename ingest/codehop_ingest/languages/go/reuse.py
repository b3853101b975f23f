"""Copies an expression without its line numbers, so that using it twice makes one edge."""

from codehop_ingest.expressions import Apply, Either, Expression, Member, Name
from codehop_ingest.languages.builder import FactsBuilder


def without_edges(expression: Expression) -> Expression:
    """A type, or anything else that holds no call, as a copy that makes no edges."""
    match expression:
        case Name():
            return Name(expression.name, expression.scope, expression.at)
        case Member():
            return Member(without_edges(expression.base), expression.name)
        case Apply():
            return Apply(
                without_edges(expression.base), tuple(map(without_edges, expression.arguments))
            )
        case Either():
            return Either(tuple(map(without_edges, expression.options)))
    return expression


def repeatable(out: FactsBuilder, expression: Expression) -> Expression:
    """The same value, in a form that `without_edges` can copy."""
    is_dotted_name = type(expression) is Member and type(expression.base) is Name
    return expression if is_dotted_name else out.share(expression)
