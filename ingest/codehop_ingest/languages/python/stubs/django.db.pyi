# It leads from `import django` to `django.db.models`.
