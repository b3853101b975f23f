from django.db.models import _Relation

class GenericForeignKey:
    def __get__(self) -> Any: ...

class GenericRelation[M](_Relation[M]):
    __reverse__: None
    def __get__(self): return self.__target__.objects
