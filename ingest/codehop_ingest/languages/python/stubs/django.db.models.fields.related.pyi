from django.db.models import ForeignKey, ManyToManyField, OneToOneField
