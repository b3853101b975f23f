from django.db.models import Model
