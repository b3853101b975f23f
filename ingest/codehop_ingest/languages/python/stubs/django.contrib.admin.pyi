from django.db.models import QuerySet

class _Registering[M]:
    __given_obj__: M
    __given_queryset__: QuerySet[M]
    def __call__[C](self, admin: C) -> C: ...

def register[M](*models: _ClassOrName[M]) -> _Registering[M]: ...
