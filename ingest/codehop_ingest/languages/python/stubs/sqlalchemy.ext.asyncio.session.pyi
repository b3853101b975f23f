from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker
