class ModelSerializer:
    @property
    def instance(self): return self.Meta.model()
    __given_instance__ = __given_obj__ = instance
    def create(self): return self.Meta.model()
    def save(self): return self.Meta.model()
    def update(self): return self.Meta.model()

class HyperlinkedModelSerializer(ModelSerializer): ...
