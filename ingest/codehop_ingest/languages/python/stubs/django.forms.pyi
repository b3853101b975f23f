class ModelForm:
    @property
    def instance(self): return self.Meta.model()
    def save(self): return self.Meta.model()
