"""How Java and its frameworks say what they do, for `ask`."""

from codehop_queries.model.idioms import Idioms

_JAVA = Idioms(to_many="(?i:list|set|collection)<")
_JPA = Idioms(lookups="find|load", to_many="ToMany")
_LOMBOK = Idioms(builders=r"\.builder\(")
_SPRING = Idioms(lookups=r"find|get\w*ById|getOne", copiers="copyProperties", injectors="set")

IDIOMS = (_JAVA, _JPA, _LOMBOK, _SPRING)
