from sqlalchemy import Select, delete, insert, select, update
