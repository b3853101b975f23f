from sqlalchemy import ScalarResult, Select
from sqlalchemy.ext.asyncio import AsyncSession as _AsyncSession

class AsyncSession(_AsyncSession):
    async def exec[R](self, statement: Select[Any, Any, R]) -> ScalarResult[R]: ...
