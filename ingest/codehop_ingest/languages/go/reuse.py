"""Lets a piece of source be used again without being counted again."""

from codehop_ingest.expressions import Apply, Either, Expression, Member, Name
from codehop_ingest.languages.builder import FactsBuilder


def again(expression: Expression) -> Expression:
    """A type, or anything else that holds no call, as a copy that makes no edges."""
    match expression:
        case Name():
            return Name(expression.name, expression.scope, expression.at)
        case Member():
            return Member(again(expression.base), expression.name)
        case Apply():
            return Apply(again(expression.base), tuple(map(again, expression.arguments)))
        case Either():
            return Either(tuple(map(again, expression.options)))
    return expression


def repeatable(out: FactsBuilder, expression: Expression) -> Expression:
    """The same value, in a form that `again` can copy."""
    is_spelled = type(expression) is Member and type(expression.base) is Name
    return expression if is_spelled else out.share(expression)
