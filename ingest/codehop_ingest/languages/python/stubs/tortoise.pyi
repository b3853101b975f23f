from tortoise.models import Model
