from django.views.generic import RedirectView, TemplateView, View
