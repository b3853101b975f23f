from django.views import View

class _OfModel:
    def get_queryset(self):
        return self.queryset or self.model.objects.all() or self.form_class.Meta.model.objects.all()

class SingleObjectMixin(_OfModel):
    @property
    def object(self): return self.get_object()
    def get_object(self): return self.get_queryset().model()

class MultipleObjectMixin(_OfModel):
    @property
    def object_list(self): return self.get_queryset()

class FormMixin:
    @property
    def __given_form__(self): return self.get_form()
    def get_form(self): return self.form_class()

class TemplateView(View): ...
class RedirectView(View): ...
class DetailView(SingleObjectMixin, View): ...
class ListView(MultipleObjectMixin, View): ...
class FormView(FormMixin, View): ...
class CreateView(FormMixin, SingleObjectMixin, View): ...
class UpdateView(FormMixin, SingleObjectMixin, View): ...
class DeleteView(FormMixin, SingleObjectMixin, View): ...
