"""What a framework learns from the declarations of a whole project, as its stubs describe it.

A stub asks for each thing through one of the markers below, which a prelude declares. Only classes
outside functions count. Three phases fill the tables: the classes' names, the settings that name
classes, and what relations add.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final, NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.resolve.part import Part, Phase
from codehop_ingest.resolve.program import File, Scope, members_key, outermost_function
from codehop_ingest.resolve.signatures import NO_PARAMETER, pair_arguments
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Values,
    Variable,
    bindings_in,
    detached,
    instance_classes,
    instances_in,
    union,
)
from codehop_ingest.tables import Posted, Rows, encode, postings_row

NAMED: Final = "_Named"
"""The base of the classes that a string may name, as "shop.Order" does."""
CLASS_OR_NAME: Final = "_ClassOrName"
"""The type of a parameter that takes a class, or a string or setting that names one."""
PASSED_DOWN: Final = "_PassedDown"
"""The base of the classes whose type parameter a subclass has too, if it gives no argument."""
HELD: Final = "_Held"
"""The base of those whose type argument is the `NAMED` class that has them as an attribute."""
OPEN: Final = "_Open"
"""The base of a stub's classes on which the project may store attributes of its own."""

_ALSO_HELD = "__held__"
"""A member of a `HELD` class: what has the same holder."""
_REVERSES = ("__reverse__", "__queried__")
"""Methods of a relation, `(owner, KEYWORD=DEFAULT)`: each is a member that its target gains. The
relation's argument KEYWORD names that member."""
_CONVENTIONS = "__conventions__"
"""A method whose parameters give their types to the untyped ones of the same names, in a project
that has a subclass."""
_GIVEN = "__given_{}__"
"""A member that gives its type to an untyped parameter of that name: in the methods of a subclass,
or in what an instance decorates."""
_REGISTERS = "__on_{}__"
"""A stub's function that describes its package's calls of a name. What is passed for the parameter
of the type `_REGISTERED` counts as decorated by the result, whose type argument is what is passed
for the one of the type `CLASS_OR_NAME`."""
_REGISTERED = "_Registered"
_REGISTERING_NAMES = ("register", "connect", "listen")
_FIELDS_OF = "__fields_of__"
"""In a stub: the base of the classes that declare fields with the module's classes."""
_FIELD_ENDINGS = ("Field", "Key", "Column", "column")
_SUBCLASS = "__subclass__"
"""A member that a stub's private mixin gains: instances of the `NAMED` classes that have it."""
_OWN_CLASS = "self"
_OWNER_NAME = "%(class)s"
_OWNER_FOLDER = "%(app_label)s"
_MOST_ALIASES = 5


class _Named(NamedTuple):
    """A `NAMED` class, with all that is needed to choose among namesakes."""

    key: str
    name: str
    module: str
    is_stub: bool


class Registry(Part):
    def __post_init__(self) -> None:
        self._entry = cache(self._values_under)
        self._is_used = cache(self._has_named_classes)
        self._added: dict[str, Values] = {}

    def name_rows(self, files: Iterable[File]) -> Rows:
        found, rows = defaultdict(list), Rows()
        for cls in self._named_in(files):
            named = _Named(cls.key, cls.name, cls.file.name, cls.file.is_stub)
            found[f"named {cls.name.lower()}"].append(named)
            if not cls.file.is_stub:
                rows |= postings_row("registry", cls.file.facts.path, [cls.file.program.name])
        constants = [name for file in files if file.is_stub for name in file.scopes[0].names]
        rows |= postings_row("setting", "", filter(str.isupper, constants))
        return rows | {key: encode(each) for key, each in found.items()}

    def setting_rows(self, files: Iterable[File]) -> Rows:
        """A stub's constant that names a class is the default of a setting of the project's."""
        found, settings = defaultdict(list), Posted(self._engine.tables, "setting")
        for file in filter(self.is_used, files):
            for name in filter(str.isupper, file.scopes[0].names):
                if name in settings and (values := self._setting(file, name)):
                    tier = 2 if file.is_stub else int(file.facts.is_test)
                    found[f"setting {name}"].append((tier, self._engine.serializer.spelled(values)))
        return {key: encode(each) for key, each in found.items()}

    def relation_rows(self, files: Iterable[File]) -> Rows:
        """A mixin that is not `NAMED` itself is read for each class that has it."""
        self._added, files = {}, list(files)
        for file in filter(self.is_used, files):
            for call in (each.expression for each in file.facts.statements):
                if type(call) is e.Call and len(call.arguments) > 1:
                    self._add_registered(file, call)
        for cls in (each for each in self._named_in(files) if not each.file.is_stub):
            for home in self._engine.hierarchy.mro(cls):
                if home.file.is_stub:
                    self._add_conventions(home)
                    continue
                cls.file.reads.add(members_key(home))
                is_own = home is cls or not self.is_marked(home, NAMED)
                self._add_members(home, cls, is_own)
                if is_own:
                    self._add_as_subclass(home)
        spelled = self._engine.serializer.spelled
        return {key: encode(spelled(values)) for key, values in self._added.items()}

    def _named_in(self, files: Iterable[File]) -> Iterator[Scope]:
        for file in files:
            if self._engine.names.builtin_class(file.program, NAMED):
                for cls in file.scopes_of(ScopeKind.CLASS):
                    is_below = cls.name != NAMED and self.is_marked(cls, NAMED)
                    if is_below and outermost_function(cls.owner) is None:
                        yield cls

    def _has_named_classes(self, language: str) -> bool:
        is_known = self._engine.phase > Phase.NAMED_CLASSES
        return is_known and language in Posted(self._engine.tables, "registry")

    def _values_under(self, key: str) -> Values:
        if self._engine.phase <= Phase.RELATIONS:
            return ()
        spelled = self._engine.tables.items(key, list[bytes])
        return self._engine.serializer.values(dict.fromkeys(spelled))

    def _setting_of(self, file: File, name: str) -> Values:
        """What non-test code sets, or else what tests do, or else the default."""
        file.reads.add(key := f"setting {name}")
        is_known = self._engine.phase > Phase.SETTINGS
        given = self._engine.tables.items(key, list[tuple[int, list[bytes]]]) if is_known else []
        first = min((tier for tier, _ in given), default=None)
        values = self._engine.serializer.values
        return union([values(each) for tier, each in given if tier == first]) or ANYTHING

    def implied_bases(self, cls: Scope) -> Values:
        """What a class's external base must derive from, going by the fields that it declares."""
        engine, file = self._engine, cls.file
        for binding in _attributes(cls) if outermost_function(cls.owner) is None else ():
            value = binding.value
            if type(value) is not e.Call or not e.last_name(value).endswith(_FIELD_ENDINGS):
                continue
            for atom in engine.types.of(file, value.callee):
                stub = file.program.stubs.get(_module_of(atom))
                if stub is not None and _FIELDS_OF in stub.scopes[0].names:
                    found = engine.names.in_namespace(stub.scopes[0], _FIELDS_OF, e.ORDINARY)
                    return engine.types.instances_of(engine.binding_types.values(found))
        return ()

    def is_marked(self, cls: Scope, marker: str) -> bool:
        base = self._engine.names.builtin_class(cls.file.program, marker)
        return base is not None and self._engine.hierarchy.is_subclass(cls, base)

    def reverse_member(self, cls: Scope, name: str) -> Values:
        """What other classes' relations give a class under a name."""
        mro = self._engine.hierarchy.mro(cls) if self.is_used(cls.file) else ()
        return union([self._entry(f"reverse {each.key}\0{name}") for each in mro])

    def holders(self, cls: Scope) -> Values:
        """Instances of the classes that hold a `HELD` class."""
        cls.file.reads.add(key := f"holders {cls.key}")
        return self._entry(key) or ANYTHING

    def by_convention(self, function: Scope, parameter: str) -> Values:
        """What a parameter with no type may be, going by its name and by where it stands."""
        engine, file, home = self._engine, function.file, function.parent
        if not self.is_used(file) or home is None:
            return ()
        is_method = home.kind is ScopeKind.CLASS
        symbols = filter(None, (function.symbol, home.symbol if is_method else None))
        givers = [engine.types.of(file, d.callee) for each in symbols for d in each.decorators]
        givers.append((engine.hierarchy.self_of(home),) if is_method else ())
        for scope in (function, home) if is_method else (function,):
            file.reads.add(key := f"registered {scope.key}")
            givers.append(self._entry(key))
        name = _GIVEN.format(parameter)
        found = [engine.members.declared(each, name) for each in instances_in(union(givers))]
        given = union(map(engine.binding_types.values, found))
        file.reads.add(key := f"convention {parameter}")
        return given or self._entry(key)

    def is_used(self, file: File) -> bool:
        """Whether the project has `NAMED` classes in a file's language."""
        return self._is_used(file.program.name)

    def is_bare(self, declared: Values) -> bool:
        """Whether an annotation names a library's `HELD` class, and not what holds it."""
        atom = declared[0] if len(declared) == 1 else None
        is_plain = type(atom) is Instance and atom.cls.file.is_stub and not atom.arguments
        return is_plain and type(atom) is Instance and self.is_marked(atom.cls, HELD)

    def refined(self, bare: Values, seen: Values) -> Values:
        """In place of a bare annotation, the values that are seen to have a known holder."""
        held = [
            each
            for each in instances_in(self._engine.generics.concrete(seen))
            if any(map(instances_in, each.arguments)) and self.is_marked(each.cls, HELD)
        ]
        return tuple(held) or bare

    def held_by(self, atom: Instance, holder: Instance | Class) -> Instance:
        """A class's attribute, with that class as its type argument if it is `HELD`."""
        if atom.arguments and self.is_marked(atom.cls, HELD) and self.is_marked(holder.cls, NAMED):
            return Instance(atom.cls, ((Instance(holder.cls, (), holder.is_self),),))
        return atom

    def meant(self, file: File, call: e.Call, argument: e.Expression) -> Values:
        """Instances of the class that an argument is, names, or returns if it is a lambda."""
        engine = self._engine
        if text := self._text(file, argument):
            root = e.member_path(e.head_of(call))[0]
            scope = file.scopes[max(root.scope, 0) if type(root) is e.Name else 0]
            if text == _OWN_CLASS and scope.kind is ScopeKind.CLASS:
                return (engine.hierarchy.self_of(scope),)
            return self.named(file, text) or ANYTHING
        return (
            union([self._meant_by(file, it) for it in engine.types.of(file, argument)]) or ANYTHING
        )

    def _meant_by(self, file: File, atom: AtomicType) -> Values:
        engine = self._engine
        if type(atom) is External:
            return self._setting_of(file, atom.name.rpartition(".")[2])
        values = engine.calls.result_of(atom) if type(atom) is Function else (atom,)
        if type(atom) is Variable and not atom.is_class:
            values = engine.generics.concrete(values)
        made = engine.types.instances_of(values)
        is_type = [each for each in made if each not in values and type(each) is not External]
        return tuple(is_type) or ANYTHING

    def named(self, file: File, text: str) -> Values:
        """The class that a string names: the nearest to the file, if several have that name."""
        *folders, name = text.split(".")
        file.reads.add(key := f"named {name.lower()}")
        found = self._engine.tables.items(key, list[_Named]) if self.is_used(file) else []
        found = [each for each in found if folders or each.name == name]

        def nearness(named: _Named) -> tuple[bool, bool, bool, int]:
            parts, ours = named.module.split("."), file.name.split(".")
            shared = sum(parts[: count + 1] == ours[: count + 1] for count in range(len(ours)))
            return set(folders) <= set(parts), not named.is_stub, named.key in file.by_key, shared

        best = max(map(nearness, found), default=None)
        keys = [each.key for each in found if nearness(each) == best]
        nearest = tuple(map(Instance, self._engine.serializer.scopes(keys)))
        file.seen.update(nearest)
        if len(nearest) < 2:
            return nearest
        seen = self._engine.names.lookup(file, e.Name(name, 0)) if not folders else ()
        return tuple([Instance(each.declared) for each in bindings_in(seen) if each.declared])

    def _text(self, file: File, expression: e.Expression | None) -> str:
        """The string that an expression is, or that the constant which it names holds."""
        for _ in range(_MOST_ALIASES):
            if type(expression) is not e.Name and type(expression) is not e.Member:
                break
            found = bindings_in(self._engine.types.found(file, expression))
            if len(found) != 1:
                break
            file, expression = found[0].home.file, found[0].binding.value
        is_text = type(expression) is e.Literal and expression.type in ("str", "String")
        return expression.text if is_text and type(expression) is e.Literal else ""

    def _add(self, key: str, values: Values) -> None:
        self._added[key] = tuple(dict.fromkeys([*self._added.get(key, ()), *values]))

    def _setting(self, file: File, name: str) -> Values:
        texts = [self._text(file, each.value) for each in file.scopes[0].names[name]]
        return union([self.named(file, text) or ANYTHING for text in texts if text])

    def _add_registered(self, file: File, call: e.Call) -> None:
        engine = self._engine
        for function in self._descriptions(file, call):
            bindings, parameters = function.file.facts.bindings, function.facts.parameters
            given = defaultdict[str, list[e.Expression]](list)
            for position, value in pair_arguments(Function(function), call):
                if position != NO_PARAMETER:
                    marker = bindings[parameters[position].binding].annotation or e.UNKNOWN
                    given[e.last_name(marker)] += _listed(value)
            models = union([self.meant(file, call, each) for each in given[CLASS_OR_NAME]])
            results = engine.types.instances(function.file, function.facts.returns or e.UNKNOWN)
            givers = tuple(Instance(cls, (models,)) for cls in instance_classes(results))
            targets = union([engine.types.of(file, each) for each in given[_REGISTERED]])
            for atom in targets if instance_classes(models) else ():
                if type(atom) is Class:
                    self._add(f"registered {atom.cls.key}", givers)
                elif type(atom) is Function:
                    self._add(f"registered {atom.scope.key}", givers)

    def _descriptions(self, file: File, call: e.Call) -> Iterator[Scope]:
        """The `_REGISTERS` functions for a call, in the stubs of the packages around its callee."""
        if (name := e.last_name(call)) not in _REGISTERING_NAMES:
            return
        for atom in self._engine.types.of(file, call.callee):
            module = _module_of(atom)
            while module:
                if stub := file.program.stubs.get(module):
                    bindings = stub.scopes[0].names.get(_REGISTERS.format(name), ())
                    yield from filter(None, map(stub.declared_by, bindings))
                module = module.rpartition(".")[0]

    def _add_conventions(self, cls: Scope) -> None:
        for name, method in self._engine.members.methods(cls):
            declared = self._engine.signatures.general(method) if name == _CONVENTIONS else ()
            for parameter, values in zip(method.facts.parameters, declared, strict=False):
                self._add(f"convention {cls.file.facts.bindings[parameter.binding].name}", values)

    def _add_members(self, cls: Scope, heir: Scope, is_own: bool) -> None:
        """Unless the class `is_own`, only what it gives under the name of its `heir`."""
        engine = self._engine
        for binding in _attributes(cls):
            assert binding.value is not None
            for atom in engine.types.of(cls.file, binding.value):
                if type(atom) is not Instance and type(atom) is not Class:
                    continue
                if self.is_marked(atom.cls, HELD):
                    if is_own:
                        self._add_holder(atom.cls, cls)
                elif type(atom) is Instance and type(binding.value) is e.Call:
                    for method in (it for name in _REVERSES for it in self._methods(atom, name)):
                        self._add_reverse(cls, binding, method, heir, is_own)

    def _add_as_subclass(self, cls: Scope) -> None:
        hierarchy = self._engine.hierarchy
        for base in instance_classes(hierarchy.bases(cls)):
            is_mixin = base.file.is_stub and not self.is_marked(base, NAMED)
            for each in hierarchy.mro(base) if is_mixin else ():
                if each.is_synthetic:
                    self._add(f"reverse {each.key}\0{_SUBCLASS}", (Instance(cls),))

    def _add_holder(self, held: Scope, holder: Scope) -> None:
        engine = self._engine
        others = engine.binding_types.values(engine.members.declared(Instance(held), _ALSO_HELD))
        for cls in (held, *[each.cls for each in instances_in(others)]):
            for each in engine.hierarchy.mro(cls):
                if not each.file.is_stub:
                    self._add(f"holders {each.key}", (Instance(holder),))

    def _add_reverse(
        self, cls: Scope, binding: Binding, method: Function, heir: Scope, is_own: bool
    ) -> None:
        engine, stub, call = self._engine, method.scope.file, binding.value
        assert type(call) is e.Call
        owner_name, keyword = (
            stub.facts.bindings[each.binding].name for each in method.scope.facts.parameters
        )
        written = dict(zip(call.labels, call.arguments, strict=False)).get(keyword)
        if type(written) is e.Call and written.arguments:
            written = written.arguments[0]  # A name with options, as in `backref("order", ...)`.
        default = method.scope.facts.parameters[1].default
        pattern = self._text(cls.file, written) or self._text(stub, default)
        # Each subclass of an abstract class has the relation too, under its own name.
        for owner in dict.fromkeys([cls] * is_own + [heir] * (_OWNER_NAME in pattern)):
            name = pattern.replace(_OWNER_NAME, owner.name.lower())
            name = name.replace(_OWNER_FOLDER, _folder_of(owner))
            values = engine.bodies.result_with(method, {owner_name: (Instance(owner),)})
            for target in self._targets(cls, binding, method) if name.isidentifier() else ():
                self._add(f"reverse {target.key}\0{name}", detached(values))

    def _targets(self, cls: Scope, binding: Binding, method: Function) -> list[Scope]:
        """The classes that a relation leads to, by its argument or else by its annotation."""
        engine = self._engine
        found = list(instances_in(union(method.receiver.arguments if method.receiver else ())))
        if not found and binding.annotation is not None:
            found = list(instances_in(engine.types.instances(cls.file, binding.annotation)))
        for atom in found:  # It grows by what a container holds.
            found += instances_in(union(atom.arguments))
        return [atom.cls for atom in found if self.is_marked(atom.cls, NAMED)]

    def _methods(self, atom: Instance, name: str) -> list[Function]:
        return self._engine.binding_types.functions(self._engine.members.declared(atom, name))


def _attributes(cls: Scope) -> Iterator[Binding]:
    """The assignments in a class's body."""
    for bindings in cls.names.values():
        for binding in bindings:
            if binding.origin < 0 and type(binding.value) in (e.Call, e.Name, e.Member):
                yield binding


def _listed(value: e.Expression) -> list[e.Expression]:
    """The items of a list that is written out, or else the value itself."""
    if type(value) not in (e.Row, e.Collection, e.Either):
        return [value]
    return [item for part in e.parts_of(value) for item in _listed(part)]


def _module_of(atom: AtomicType) -> str:
    """The external module that a class is taken from."""
    if type(atom) is External:
        return atom.name.rpartition(".")[0]
    return atom.cls.file.name if type(atom) is Class and atom.cls.file.is_stub else ""


def _folder_of(cls: Scope) -> str:
    """The folder that holds a class's `models` module or package, or else its file."""
    parts = cls.file.name.split(".")
    end = parts.index("models") if "models" in parts else len(parts) - 1
    return parts[end - 1] if end else ""
