"""Grades how well an argument's type fits a parameter's, from exact to impossible."""

from __future__ import annotations

from enum import IntEnum

from codehop_ingest.facts import Flag
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    External,
    Function,
    Instance,
    Opaque,
    Values,
    Variable,
)


class Fit(IntEnum):
    """From the best to the worst."""

    EXACT = 0
    FITS = 1
    CONVERTS = 2
    """It fits once it is boxed or unboxed."""
    MAYBE = 3
    UNLIKELY = 4
    NEVER = 5


class Fitting(Part):
    def __post_init__(self) -> None:
        self._is_converting = False

    def of(self, given: Values, wanted: Values) -> Fit:
        """How well all that a value may be fits any of some types."""
        if not given or not wanted:
            return Fit.MAYBE
        if len(given) == len(wanted) == 1:
            return self._atom(given[0], wanted[0])
        return max(min(self._atom(atom, target) for target in wanted) for atom in given)

    def of_null(self, wanted: Values) -> Fit:
        return Fit.NEVER if wanted and all(map(_is_primitive, wanted)) else Fit.FITS

    def _atom(self, given: AtomicType, wanted: AtomicType) -> Fit:
        if type(wanted) is Opaque:
            return Fit.MAYBE
        if given == wanted:
            return Fit.EXACT
        if type(wanted) is Variable:
            return self._to_variable(given, wanted)
        if type(wanted) is Instance and wanted.cls.is_root_class:
            return (
                Fit.EXACT if type(given) is Instance and given.cls.is_root_class else _to_any(given)
            )
        if type(given) is Variable:
            bounds = self._engine.generics.concrete((given,))
            if bounds in (ANYTHING, ()):
                return Fit.UNLIKELY
            return max(Fit.FITS, min(self._atom(bound, wanted) for bound in bounds))
        if type(given) is Function:
            is_callable = self._engine.signatures.of(wanted) is not None
            return Fit.FITS if is_callable else Fit.MAYBE if type(wanted) is External else Fit.NEVER
        if type(given) is External:
            return self._external(given, wanted)
        return self._instance(given, wanted) if type(given) is Instance else Fit.MAYBE

    def _to_variable(self, given: AtomicType, wanted: Variable) -> Fit:
        bounds = self._engine.generics.concrete((wanted,))
        if bounds in (ANYTHING, ()):
            return _to_any(given)
        fits = [self._atom(given, bound) for bound in bounds]
        # Where overloads differ by type, several bounds all hold. Elsewhere they are a union.
        all_hold = wanted.variable.file.rules.overloads.by_type
        return max(Fit.FITS, max(fits) if all_hold else min(fits))

    def _external(self, given: External, wanted: AtomicType) -> Fit:
        is_internal = type(wanted) is Instance and not wanted.cls.file.is_stub
        if not _names_type(given):
            return Fit.UNLIKELY if is_internal else Fit.MAYBE
        if type(wanted) is External:
            return Fit.EXACT if self._engine.signatures.alike((given,), (wanted,)) else Fit.MAYBE
        return Fit.NEVER if is_internal or _is_closed(wanted) else Fit.MAYBE

    def _instance(self, given: Instance, wanted: AtomicType) -> Fit:
        engine, rules = self._engine, given.cls.file.rules
        if type(wanted) is External:
            external = self._unknown_bases(given.cls)
            known = [base for base in external if type(base) is External]
            if any(engine.signatures.alike((base,), (wanted,)) for base in known):
                return Fit.FITS
            return Fit.MAYBE if external else Fit.NEVER if _is_primitive(given) else Fit.UNLIKELY
        if type(wanted) is not Instance:
            return Fit.FITS if engine.signatures.of(given) else Fit.NEVER
        if engine.hierarchy.is_subclass(given.cls, wanted.cls):
            if wanted.cls.name in rules.types.reified and given.arguments and wanted.arguments:
                return self._elements(given.arguments[0], wanted.arguments[0])
            fit = Fit.EXACT if given.cls is wanted.cls else Fit.FITS
            return max(fit, self._type_arguments(given, wanted)) if rules.types.reifies_all else fit
        are_stubs = given.cls.file.is_stub and wanted.cls.file.is_stub
        if are_stubs and wanted.cls.name in rules.types.conversions.get(given.cls.name, ()):
            return Fit.FITS if _is_primitive(given) and _is_primitive(wanted) else Fit.CONVERTS
        if self._converts(given, wanted):
            return Fit.CONVERTS
        if _is_primitive(given) or _is_primitive(wanted):
            return Fit.NEVER
        if not rules.overloads.by_type:
            by_shape = wanted.cls.flags & Flag.INTERFACE or not wanted.cls.symbol
            return Fit.MAYBE if by_shape else Fit.UNLIKELY
        may_derive = wanted.cls.file.is_stub and not _is_closed(wanted)
        return Fit.MAYBE if may_derive and self._unknown_bases(given.cls) else Fit.NEVER

    def _converts(self, given: Instance, wanted: Instance) -> bool:
        """Whether either class declares a conversion from the one to the other."""
        rules, in_one_step = given.cls.file.rules.types, self._in_one_step
        if rules.converts_from and in_one_step((given,), self._member(wanted, rules.converts_from)):
            return True
        name = rules.converts_to
        return bool(name) and in_one_step(self._member(given, name), (wanted,))

    def _member(self, instance: Instance, name: str) -> Values:
        return self._engine.binding_types.values(self._engine.members.declared(instance, name))

    def _in_one_step(self, given: Values, wanted: Values) -> bool:
        """One conversion never follows another."""
        if self._is_converting:
            return False
        self._is_converting = True
        fits = any(self._atom(one, other) <= Fit.CONVERTS for one in given for other in wanted)
        self._is_converting = False
        return fits

    def _type_arguments(self, given: Instance, wanted: Instance) -> Fit:
        """Variance is not read, so a subtype is taken to fit, and any other type not to."""
        worst = Fit.EXACT
        ours = self._engine.hierarchy.arguments_as(given, wanted.cls) if wanted.arguments else ()
        for one, other in zip(ours or (), wanted.arguments, strict=False):
            fit = self.of(one, other)
            is_boxed = fit is Fit.CONVERTS and not any(type(each) is Variable for each in other)
            worst = max(worst, Fit.UNLIKELY if is_boxed or fit > Fit.MAYBE else min(fit, Fit.FITS))
        return worst

    def _elements(self, given: Values, wanted: Values) -> Fit:
        if given == wanted != ANYTHING:
            return Fit.EXACT
        if any(map(_is_primitive, (*given, *wanted))):
            return Fit.MAYBE if ANYTHING in (given, wanted) else Fit.NEVER
        return self.of(given, wanted)

    def _unknown_bases(self, cls: Scope) -> list[AtomicType]:
        hierarchy = self._engine.hierarchy
        bases = [base for each in hierarchy.mro(cls) for base in hierarchy.bases(each)]
        return [base for base in bases if type(base) is not Instance]


def _names_type(external: External) -> bool:
    """Whether an external name looks like a type, and not like a constant such as `Unit.DAY`."""
    *_, owner, last = ["", *external.name.split(".")]
    is_constant = last.isupper() and owner[:1].isupper()
    return external.certain and last[:1].isupper() and not is_constant


def _is_primitive(atom: AtomicType) -> bool:
    if type(atom) is not Instance:
        return False
    return atom.cls.file.is_stub and atom.cls.name in atom.cls.file.rules.types.primitives


def _is_closed(atom: AtomicType) -> bool:
    """Whether a type has no subtypes."""
    return _is_primitive(atom) or (type(atom) is Instance and bool(atom.cls.flags & Flag.FINAL))


def _to_any(given: AtomicType) -> Fit:
    if type(given) is Function and given.scope.file.rules.types.functional_interfaces:
        return Fit.UNLIKELY
    return Fit.CONVERTS if _is_primitive(given) else Fit.FITS
