"""The vocabulary in which template engines are declared, in `ecosystems/LANGUAGE/templates.py`.

Dotted names and arguments are written as in `frameworks.spec`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from codehop_ingest.frameworks.spec import Argument


@dataclass(frozen=True, eq=False)
class Render:
    """A call that names a template, gives one its context, or both."""

    name: Argument = ()
    data: Argument = ()
    """Where the context is passed."""
    keywords: bool = False
    """Its other keywords are names of the context."""
    adds: Mapping[str, Argument] = field(default_factory=dict)
    """The names of the context that other arguments give."""
    loads: bool = False
    """It gives the template, for a later call to render."""
    is_context: bool = False
    """What it gives is the context too, which code may go on to fill."""
    hook: str = ""
    """The method of the project's own renderer, to which it passes its arguments as they are."""
    on_loaded: bool = False
    """Its receiver is what such a call gave."""
    is_bare: bool = False
    """The name may lack its extension even where the callee is not certain."""


@dataclass(frozen=True, eq=False)
class Registration:
    """A call or a decorator that makes functions or values available to templates."""

    name: Argument = ()
    """Where the name is passed, if that is not the function's own."""
    value: Argument = ()
    """Where the function is passed, unless it is decorated."""
    renders: Argument = ()
    """Where the template is named that gets the function's result as its context."""
    is_global: bool = False
    """It is a name of every context, and no tag or filter."""
    is_loaded: bool = False
    """Only the templates that load its module have it."""
    provides: bool = False
    """The function returns names for every context."""
    is_table: bool = False
    """The call makes a table of functions by name."""


@dataclass(frozen=True)
class ModelView:
    """A base class that renders a model. In the names, `{model}` and `{app}` stand for its."""

    template: str = ""
    one: tuple[str, ...] = ()
    """The names under which the context has an instance."""
    many: tuple[str, ...] = ()


@dataclass(frozen=True)
class ViewClasses:
    """The members by which a class says what it renders."""

    template: str = "(?!)"
    """A pattern for the members that hold or return a template's name."""
    context: tuple[str, ...] = ()
    """Those that hold or return a context."""
    instances: Mapping[str, str] = field(default_factory=dict)
    """By a member that holds a class, the name under which the context has an instance of it."""
    itself: str = ""
    bases: Mapping[str, ModelView] = field(default_factory=dict)
    model: tuple[str, ...] = ()
    """The dotted members that hold or return the model, an instance or several, best first."""
    model_name: str = ""
    """The member that gives the model's instances a further name."""
    ending: str = ""
    """The member that replaces what follows the model's name in a default template's."""


@dataclass(frozen=True)
class Controllers:
    """Handlers that return a template's name, and fill a context that they are passed."""

    classes: tuple[str, ...] = ()
    """The decorators of which their class has one."""
    unless: tuple[str, ...] = ()
    """The decorators by which a handler or its class returns a body instead."""
    attribute: str = ""
    """The decorator that names a parameter or a method's result in the context."""
    advice: tuple[str, ...] = ()
    """The decorators of the classes whose attributes every controller has."""
    redirects: tuple[str, ...] = ()
    """What starts a result that is a route's path."""


@dataclass(frozen=True)
class Templating:
    """All that is known of the engines of one language."""

    dialect: str = ""
    renders: Mapping[str, Render] = field(default_factory=dict)
    views: ViewClasses = ViewClasses()
    controllers: Controllers = Controllers()
    setters: tuple[str, ...] = ()
    """The methods that put a name and a value into a context, or a value under its class's name."""
    mergers: tuple[str, ...] = ()
    """The functions and methods that put the names of their arguments into a context."""
    all_locals: str = ""
    """The function that gives a function's variables."""

    registrations: Mapping[str, Registration] = field(default_factory=dict)
    tables: Mapping[str, Registration] = field(default_factory=dict)
    """By the name of an engine's attribute, what it means to add an entry to it."""
    setting: str = ""
    """The variable whose strings name modules that need no loading, and functions that provide."""
    shared: Mapping[str, str] = field(default_factory=dict)
    """By an object's dotted name, what every template calls it. Any code may set its members."""

    aliases: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The names that stand for a member of another name of the context, unless it has them."""

    links: Mapping[str, Argument] = field(default_factory=dict)
    """For each function that takes a route's name, where."""
    link_functions: tuple[str, ...] = ()
    """What templates call such functions."""

    theme_functions: tuple[str, ...] = ()
    """Those by which a template asks for a theme's version of the template that it names."""
    getters: Callable[[str], tuple[str, ...]] = lambda name: (name,)
    """The members that a template reads by a name."""
    derived_from: Callable[[str], str] = lambda name: ""
    """The field for which a framework adds a member of some name."""
    setters_of: Callable[[str], tuple[str, ...]] = lambda name: ()
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """By a base class: the dotted member that holds the class whose fields its subclasses offer."""
    item_protocol: str = "iterate"
    key_protocol: str = "iterate"
