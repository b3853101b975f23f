"""Memoization with size limits, for passes that follow values through the code, as to find routes.

Each question is answered once, or once for each way into a cycle that it lies in, and each answer
has a largest size. So the work is polynomial in the size of the code, and needs no timeout. What a
limit leaves out is tracked, so that the graph can say where it may be incomplete.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Arguments = TypeVarTuple("Arguments")

MOST = 500
"""The size of an answer, unless a search sets its own."""
LARGEST_CYCLE = 50
"""Entering a cycle at each question takes the square of its size, so a larger one is cut."""
_NO_CYCLE = 2**30


class Loss:
    """What a bound left out of an answer, and out of the answers that it rests on."""

    __slots__ = ("causes", "items")

    def __init__(self, items: Sequence[object] = (), causes: Sequence[Loss] = ()) -> None:
        self.items, self.causes = items, causes


def left_out(losses: Iterable[Loss], seen: set[Loss]) -> Iterator[object]:
    """The items of some losses and of their causes, less those in `seen`, which grows."""
    pending = list(losses)
    while pending:
        if (loss := pending.pop()) not in seen:
            seen.add(loss)
            yield from loss.items
            pending += loss.causes


class Bounds:
    """Tells whoever asks a question whether any search on the way was cut."""

    def __init__(self) -> None:
        self.losses: list[Loss] = []
        """Those of the question that is being answered."""

    @contextmanager
    def watch(self) -> Iterator[list[Loss]]:
        """Gather the losses of the answers that a block uses, remembered ones too."""
        outer, self.losses = self.losses, []
        try:
            yield self.losses
        finally:
            self.losses = outer

    def lose(self, items: Sequence[object] = ()) -> None:
        self.losses.append(Loss(items))

    def first(
        self, items: list[Item], most: int = MOST, identity: Callable[[Item], Hashable] = id
    ) -> list[Item]:
        """The first `most` items. Nothing is lost if the rest only repeat them."""
        if len(items) <= most:
            return items
        kept = items[:most]
        known = set(map(identity, kept))
        if rest := {key: each for each in items[most:] if (key := identity(each)) not in known}:
            self.lose(list(rest.values()))
        return kept


class _Answer(NamedTuple, Generic[Item]):
    items: list[Item]
    loss: Loss | None = None


class Search(Generic[Item]):
    """Remembers the answers to one kind of question, which may lead back to itself.

    Coming back to an open question gives `unknown`. No answer depends on what was asked before:
    the questions of a cycle are each answered as the way into it, without the others' answers, and
    those of too large a cycle all give `unknown`.

    With `once`, a cycle is entered only once, for questions that make objects with an identity.
    The caller must then ask in an order that the source alone decides.
    """

    def __init__(
        self,
        bounds: Bounds,
        most: int = MOST,
        identity: Callable[[Item], Hashable] = id,
        unknown: Sequence[Item] = (),
        once: bool = False,
    ) -> None:
        self._bounds, self._most, self._identity, self._once = bounds, most, identity, once
        self._unknown = _Answer(list(unknown))
        self._done: dict[Hashable, _Answer[Item]] = {}
        self._unfinished: dict[Hashable, int] = {}
        """The open questions, and those that wait for an open one, each with its place."""
        self._partial: dict[Hashable, _Answer[Item]] = {}
        self._back_to = _NO_CYCLE
        """The earliest place that the current question has come back to."""
        self._cycles: dict[Hashable, list[Hashable]] = {}
        self._entered: set[int] = set()

    def get(
        self, key: Hashable, compute: Callable[[*Arguments], list[Item]], *arguments: *Arguments
    ) -> list[Item]:
        answer = self._done.get(key)
        if answer is None and key in self._unfinished:
            self._back_to = min(self._back_to, self._unfinished[key])
            answer = self._partial.get(key, self._unknown)
        elif answer is None:
            bounds, cycle = self._bounds, self._cycles.get(key)
            hidden = self._enter(cycle) if cycle else None
            place = self._unfinished[key] = len(self._unfinished)
            outer, back_to = bounds.losses, self._back_to
            bounds.losses, self._back_to = [], _NO_CYCLE
            items = bounds.first(compute(*arguments), self._most, self._identity)
            answer = _Answer(items, Loss(causes=bounds.losses) if bounds.losses else None)
            bounds.losses = outer
            if self._back_to < place:
                self._partial[key], self._back_to = answer, min(self._back_to, back_to)
            else:
                answer, self._back_to = self._finish(key, answer, place), back_to
            if hidden is not None:
                self._done |= hidden
                self._entered.remove(id(cycle))
        if answer.loss:
            self._bounds.losses.append(answer.loss)
        return answer.items

    def _enter(self, cycle: list[Hashable]) -> dict[Hashable, _Answer[Item]] | None:
        """Take a cycle's finished answers out of sight, unless that has been done."""
        if id(cycle) in self._entered:
            return None
        self._entered.add(id(cycle))
        return {key: self._done.pop(key) for key in cycle if key in self._done}

    def _finish(self, key: Hashable, answer: _Answer[Item], place: int) -> _Answer[Item]:
        """Keep an answer, and close the cycle of those that waited for it."""
        answers = {key: answer}
        while (other := self._unfinished.popitem())[1] > place:
            answers[other[0]] = self._partial.pop(other[0])
        if len(answers) == 1 or self._once:
            self._done |= answers
        elif len(answers) > LARGEST_CYCLE:
            items = {self._identity(it): it for each in answers.values() for it in each.items}
            causes = [each.loss for each in answers.values() if each.loss]
            answer = _Answer(self._unknown.items, Loss(list(items.values()), causes))
            self._done |= dict.fromkeys(answers, answer)
        else:
            self._done[key] = answer
            cycle = self._cycles.setdefault(key, [key])
            joining = [each for each in answers if each not in self._cycles]
            cycle += joining
            self._cycles |= dict.fromkeys(joining, cycle)
        return answer
