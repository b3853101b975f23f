from django.views.generic import CreateView, DeleteView, FormMixin, FormView, UpdateView
