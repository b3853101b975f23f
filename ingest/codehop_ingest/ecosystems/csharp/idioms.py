"""How C# and its frameworks say what they do, for `ask`."""

from codehop_queries.model.idioms import Idioms

_CSHARP = Idioms(
    to_many=r"(?i:list|set|collection|enumerable)[<\[]|\[\]", decorator_suffixes="Attribute"
)
_ENTITY_FRAMEWORK = Idioms(
    creators="Add(Range)?Async",
    updaters=r"Execute(Update|Upsert|Merge|Increment)\w*",
    deleters=r"Execute(Delete|Remove|Destroy)\w*",
    lookups="Find|First|Single",
)
_MESSAGING = Idioms(message_handlers=r"(Handler|Consumer)\.(Handle|HandleAsync|Consume)\b")

IDIOMS = (_CSHARP, _ENTITY_FRAMEWORK, _MESSAGING)
