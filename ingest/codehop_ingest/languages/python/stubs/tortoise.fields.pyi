class ForeignKeyField[M]:
    def __init__(self, model_name: _ClassOrName[M]): ...
    def __get__(self) -> M: ...
    def __reverse__(self, owner, related_name="%(class)ss"): return owner.all()

class OneToOneField[M](ForeignKeyField[M]):
    def __reverse__(self, owner, related_name="%(class)s"): return owner

class ManyToManyField[M](ForeignKeyField[M]):
    __target__: M
    def __get__(self): return self.__target__.all()
