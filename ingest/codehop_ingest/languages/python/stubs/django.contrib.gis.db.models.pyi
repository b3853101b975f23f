from django.db.models import ForeignKey, Manager, ManyToManyField, Model, OneToOneField, QuerySet
