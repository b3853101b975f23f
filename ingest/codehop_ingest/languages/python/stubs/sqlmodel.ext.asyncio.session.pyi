from sqlalchemy import ScalarResult, Select
from sqlalchemy.ext.asyncio import AsyncSession as _AsyncSession

class AsyncSession(_AsyncSession):
    async def exec[M](self, statement: Select[M]) -> ScalarResult[M]: ...
