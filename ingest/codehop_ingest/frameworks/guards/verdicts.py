"""Decides which of the things that run for a route authenticate it.

To call an open route authenticated is the worst error, so any doubt gives `MAYBE`.
"""

from __future__ import annotations

from collections.abc import Sequence

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.guards import words
from codehop_ingest.frameworks.guards.evidence import Evidence
from codehop_ingest.frameworks.guards.spec import EVERY_GUARD, Guarding
from codehop_ingest.frameworks.guards.steps import Step
from codehop_ingest.frameworks.guards.words import Sign, Verdict
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import ALL, ANY
from codehop_ingest.resolve import Scope

_READS = ("GET", "HEAD", "OPTIONS")
_REFUSES = Sign.UNAUTHORIZED | Sign.FORBIDDEN | Sign.STOPS
_ACTS = _REFUSES | Sign.GUARD | Sign.CHECK
_IDENTIFIES = Sign.CREDENTIALS | Sign.USER


class Verdicts:
    def __init__(self, guarding: Guarding, evidence: Evidence, has_opt_outs: bool) -> None:
        """`has_opt_outs` says whether any route is marked as public in the project's own way."""
        self._guarding, self._evidence, self._has_opt_outs = guarding, evidence, has_opt_outs
        self._declared = NameTable(
            [
                *((name, Verdict.NO) for name in (*guarding.neutral, *guarding.opt_outs)),
                *((name, Verdict.MAYBE) for name in (*guarding.unsure, *guarding.for_writes)),
                *((name, Verdict.YES) for name in guarding.guards),
            ]
        )
        self._for_writes = NameTable.of(*guarding.for_writes)
        self._opt_outs = NameTable(guarding.opt_outs.items())

    def of(self, steps: Sequence[Step], method: str) -> list[Verdict]:
        """One for each of a route's steps."""
        turned_off = list(self._opt_outs.all(name for each in steps for name in each.ancestry))
        if EVERY_GUARD in turned_off:
            return [min(self._of_step(it, method), _unless_declared(it)) for it in steps]
        off = NameTable.of(*(name for names in turned_off for name in names))
        is_public = any(map(is_own_opt_out, steps))
        is_permitted = any(step.verdict is Verdict.NO for step in steps)
        verdicts = []
        for step in steps:
            verdict = self._of_step(step, method)
            is_idle = is_permitted and verdict is Verdict.MAYBE and self._only_identifies(step)
            if is_idle or (off.first(step.ancestry) and step.is_shared):
                verdict = Verdict.NO
            elif is_public and step.is_shared and verdict:
                is_heeded = step.scope and self._evidence.of(step.scope) & Sign.PUBLIC
                verdict = Verdict.NO if is_heeded else Verdict.MAYBE
            verdicts.append(verdict)
        return verdicts

    def checks_inside(self, handler: Scope) -> bool:
        """Whether a handler may refuse a request for who sends it."""
        signs = self._evidence.of(handler)
        own = self._evidence.body(handler).signs
        return bool(
            signs & (Sign.UNAUTHORIZED | Sign.FORBIDDEN | Sign.GUARD | Sign.CHECK)
            or (own & Sign.CREDENTIALS and own & Sign.STOPS)
        )

    def _only_identifies(self, step: Step) -> bool:
        """Whether it is a filter that finds the user, and leaves refusing to the rules for URLs."""
        if step.scope is None or step.verdict is not None or not step.is_shared:
            return False
        return not self._evidence.of(step.scope) & (_REFUSES | Sign.GUARD)

    def _of_step(self, step: Step, method: str) -> Verdict:
        if step.verdict is not None or not step.at_most:
            return min(step.verdict or Verdict.NO, step.at_most)
        declared = self._declared.first(step.ancestry)
        if self._for_writes.first(step.ancestry) and method != ANY:
            declared = Verdict.NO if method in _READS else Verdict.YES
        if step.scope:
            verdict = self._of_own(step, step.scope, declared)
        elif declared is not None:
            verdict = declared
        else:
            verdict = _by_names(step) if step.ancestry else Verdict.NO
        if verdict and step.call:
            texts = [
                it.text.lower() for it in e.walk(step.call.expression) if type(it) is e.Literal
            ]
            if any(each in self._guarding.permissive for each in texts):
                return Verdict.NO
            # In `Auth(false)`, a guard's one switch most likely says whether to refuse.
            is_off = texts == ["false"] or (step.scope and _is_given_false(step.call))
            if is_off or self._evidence.is_lenient(*step.call):
                verdict = Verdict.MAYBE
        return min(verdict, step.at_most)

    def _of_own(self, step: Step, scope: Scope, declared: Verdict | None) -> Verdict:
        name = _short_name(step)
        if words.is_other_work(name) or is_own_opt_out(step):
            return Verdict.NO
        signs = self._evidence.of(scope)
        if declared is None or (declared is Verdict.YES and signs & _REFUSES):
            verdict = _by_signs(signs, _by_names(step), step.is_shared)
        else:
            verdict = max(declared, _by_signs(signs, Verdict.NO, step.is_shared))
        is_explained = self._has_opt_outs and signs & Sign.PUBLIC
        has_exemptions = signs & (Sign.PUBLIC | Sign.MARKS) and not is_explained
        reads_path = step.is_shared and signs & Sign.PATH
        is_bypassed = signs & Sign.BYPASS and _by_names(step) < Verdict.YES
        is_unsure = has_exemptions or reads_path or is_bypassed or words.is_softened(name)
        is_only_named = declared is None and words.is_adjective(name) and not signs & _ACTS
        return min(verdict, Verdict.MAYBE) if is_unsure or is_only_named else verdict


def is_own_opt_out(step: Step) -> bool:
    """Whether it is a mark such as `@Public()`."""
    return not step.is_shared and bool(step.scope) and words.is_opt_out(_short_name(step))


def _is_given_false(call: Place) -> bool:
    """Whether a switch is off that has no keyword to say what it is for."""
    given = (each.expression for each in arguments(*call, (ALL,)))
    return any(type(each) is e.Literal and each.text.lower() == "false" for each in given)


def _unless_declared(step: Step) -> Verdict:
    """A framework's opt-out turns its own guards off, but the project's code may not heed it."""
    return Verdict.MAYBE if step.scope else Verdict.NO


def _by_signs(signs: Sign, named: Verdict, is_shared: bool) -> Verdict:
    if signs & (Sign.GUARD | Sign.UNAUTHORIZED):
        return Verdict.YES
    if signs & _REFUSES:
        if named is Verdict.YES or (named and signs & _IDENTIFIES):
            return Verdict.YES
        if signs & Sign.CREDENTIALS:
            # What all routes share may refuse only some of those who are signed in.
            return Verdict.MAYBE if is_shared else Verdict.YES
        return Verdict.MAYBE if signs & (Sign.FORBIDDEN | Sign.CHECK) or named else Verdict.NO
    if signs & Sign.CHECK and not signs & Sign.BYPASS:
        return max(named, Verdict.MAYBE)
    # Code that reads who is asking, and refuses nobody in any known way, may only load the user.
    return min(named, Verdict.MAYBE) if signs & _IDENTIFIES else named


def _by_names(step: Step) -> Verdict:
    names = [_short_name(step), *(each.rpartition(".")[2] for each in step.variables)]
    if any(map(words.is_other_work, (*names, "" if step.scope else step.name.rpartition(".")[0]))):
        return Verdict.NO
    package = min(words.by_name(step.name), Verdict.MAYBE) if not step.scope else Verdict.NO
    return max(package, *map(words.by_name, names))


def _short_name(step: Step) -> str:
    """Its own name. That of a method tells little without its class's."""
    scope = step.scope
    if scope and scope.symbol is None and step.name.endswith(")"):
        return ""
    is_method = scope and scope.parent and scope.parent.kind is ScopeKind.CLASS
    if scope and scope.parent and is_method and not words.by_name(scope.name):
        return f"{scope.parent.name} {scope.name}"
    return step.name.rpartition(".")[2]
