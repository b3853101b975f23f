from django.db.models import QuerySet
