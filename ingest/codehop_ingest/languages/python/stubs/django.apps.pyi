class Apps:
    def get_model[M](self, app_label: _ClassOrName[M]) -> type[M]: ...

apps: Apps
