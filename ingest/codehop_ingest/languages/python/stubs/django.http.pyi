from django.contrib.auth import _User

class _Request(_Open):
    user: _User
    async def auser(self) -> _User: ...

class HttpRequest(_Request): ...
