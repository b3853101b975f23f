from sqlalchemy import Insert, insert
