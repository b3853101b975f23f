"""How TypeScript and its frameworks say what they do, for `ask`."""

from codehop_queries.model.idioms import Idioms

_JAVASCRIPT = Idioms(
    copiers=r"Object\.assign",
    to_many=r"\[\]",
    exports=r"(module\.)?exports\b[\w.]* = [\w{]+(?!\w*\()|export (default )?\{",
)
_MONGOOSE = Idioms(
    updaters=r"find\w+Update",
    deleters=r"find\w+(Delete|Remove)",
    write_prefixes=r"find\w*And",
    lookups="find",
    to_many=r"\[\{",
)
_TYPEORM = Idioms(
    deleters=r"soft(Delete|Remove|Destroy)\w*",
    lookups="find|getOne",
    repository_makers=r"\.(create\(|save\(\{)",
    to_many="ToMany",
)
_NEST = Idioms(message_handlers=r"(Handler|Consumer)\.(handle|execute)\b")
_PASSPORT = Idioms(login_functions="authenticate", login_strategies="local")

IDIOMS = (_JAVASCRIPT, _MONGOOSE, _TYPEORM, _NEST, _PASSPORT)
