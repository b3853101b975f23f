"""Works out the paths of sets of views that lie below one item of another set."""

from __future__ import annotations

from collections.abc import Sequence

from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.spec import Argument, NestedRouter
from codehop_ingest.frameworks.views import Views
from codehop_queries.model.interface import UNKNOWN_PART


class Nesting:
    """A nested router takes its parent's path, and not the place where that is mounted."""

    def __init__(self, context: FrameworkContext, calls: ApiCalls, handlers: Handlers) -> None:
        self._context, self._calls, self._handlers = context, calls, handlers
        self._registered: dict[tuple[ApiCall, str], ApiCall] = {}

    def set_paths(self, found: Sequence[ApiCall]) -> None:
        nested = [it for it in found if it.effect.nested or it.effect.parent_keys]
        for call in (each for each in found if nested and each.effect.actions):
            for router in call.receivers:
                self._registered.setdefault((router, self._text(call, call.effect.path)), call)
        routers: dict[ApiCall, list[ApiCall]] = {}
        for call in nested:
            with self._context.builder.seeking(call.place.file, call.line, "a parent's path"):
                if call.effect.nested:
                    call.path = self._of_router(call)
                else:
                    call.path, routers[call] = self._of_registration(call)
        for call, receivers in routers.items():
            call.receivers = receivers

    def _of_router(self, router: ApiCall) -> str:
        levels: dict[ApiCall, tuple[NestedRouter, ApiCall | None]] = {}
        below: ApiCall | None = router
        while below and below not in levels and (nested := below.effect.nested):
            parents = [
                it for at in below.arguments(nested.parent) for it in self._calls.objects(at)
            ]
            levels[below] = nested, (parent := next(iter(parents), None))
            below = parent
        path = ""
        for depth, (level, (nested, parent)) in enumerate(reversed(levels.items()), 1):
            start = self._text(level, nested.under)
            name = self._text(level, nested.name, nested.default_name.format(depth))
            key = self._key(level, self._registered.get((parent, start)) if parent else None)
            path += f"{start}/{{{name}_{key}}}/".removeprefix("/")
        return path

    def _key(self, router: ApiCall, parent: ApiCall | None) -> str:
        given = parent.arguments(parent.effect.handler) if parent else []
        views = Views(self._context, router.framework, router.effect)
        return views.key_of(self._handlers.of(given))

    def _of_registration(self, call: ApiCall) -> tuple[str, list[ApiCall]]:
        """Its whole path, and the routers at the start of its chain."""
        chain = [call]
        while (above := chain[0].receivers[0]).effect.actions and above not in chain:
            chain.insert(0, above)
        strings, given = self._context.strings, call.arguments(call.effect.parent_keys)
        keys = [text for each in given for text in strings.of(each)]
        path = self._text(call, call.effect.path)
        for parent in reversed(chain[:-1]):
            key = f"{{{call.effect.parent_key.format(keys.pop())}}}" if keys else UNKNOWN_PART
            path = f"{self._text(parent, parent.effect.path)}/{key}/{path}".removeprefix("/")
        return path, chain[0].receivers

    def _text(self, call: ApiCall, wanted: Argument, default: str = UNKNOWN_PART) -> str:
        texts = (text for each in call.arguments(wanted) for text in self._context.strings.of(each))
        return next(texts, default)
