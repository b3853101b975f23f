class Apps:
    @overload
    def get_model[M](self, app_label: _ClassOrName[M], *, require_ready=True) -> type[M]: ...
    @overload
    def get_model[M](self, app_label, model_name: _ClassOrName[M], require_ready=True) -> type[M]: ...

apps: Apps
