"""How Go and its frameworks say what they do, for `ask`."""

from codehop_queries.model.idioms import Idioms

_GO = Idioms(to_many=r"\[\]", injectors="New")
_GORM = Idioms(lookups="Find|First")

IDIOMS = (_GO, _GORM)
