from django.db.models import Manager, Manager as BaseManager, QuerySet
