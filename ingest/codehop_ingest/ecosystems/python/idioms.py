"""How Python and its frameworks say what they do, for `ask`."""

from codehop_queries.model.idioms import Idioms

_PYTHON = Idioms(copiers="setattr", to_many=r"(?i:list|set)\[")
_DJANGO = Idioms(
    lookups=r"get\(|filter|first",
    creating_views=r"\w*CreateView",
    updating_views=r"\w*Update\w*View",
    deleting_views="DeleteView",
    reading_views=r"(List|Detail)\w*View",
    form_saves=r"(?i:form)\w*\.save\(",
    bound_forms=r"\binstance\b",
    makers=r"\.model\(|super\(.*\.save\(|= (User|get_user_model)\w*\(",
    creation_tests=r"\bif (created|kwargs\W+(get\W+)?created)\b",
    to_many="ToMany",
    redirects="success_url",
)
_REST_FRAMEWORK = Idioms(
    creating_views=r"\w*Create(APIView|ModelMixin)|ModelViewSet",
    updating_views=r"\w*Update\w*(APIView|ModelMixin)|ModelViewSet",
    deleting_views=r"\w*Destroy(APIView|ModelMixin)|ModelViewSet",
    reading_views=r"(List|Detail|Retrieve)\w*(View|ModelMixin)|\w*ModelViewSet",
    form_saves=r"(?i:serializer)\w*\.save\(",
    bound_forms=r"partial=True|(?i:serializer)\w*\(\s*[\w.]+,\s*data=",
)
_SQLALCHEMY = Idioms(lookups=r"query|get\(|filter|first", to_many=r"(?i:relationship)\(")
_SQLMODEL = Idioms(creators="model_validate", copiers="sqlmodel_update")
_WTFORMS = Idioms(copiers="populate_obj")

IDIOMS = (_PYTHON, _DJANGO, _REST_FRAMEWORK, _SQLALCHEMY, _SQLMODEL, _WTFORMS)
