from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import DeclarativeBase, _Session

class SQLModel(DeclarativeBase):
    @classmethod
    def from_orm(cls) -> Self: ...
    @classmethod
    def model_validate(cls) -> Self: ...

class Session(_Session): ...
