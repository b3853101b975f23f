"""Thymeleaf, and how Spring renders it. See `templates.spec`."""

import re

from codehop_ingest.languages.template.vocabulary import THYMELEAF
from codehop_ingest.templates.spec import Controllers, Render, Templating
from codehop_ingest.words import lower_first

_GETTER = re.compile(r"(?:get|is)([A-Z]\w*)")
_WEB = "org.springframework.web"


def _accessors(name: str, *verbs: str) -> tuple[str, ...]:
    return tuple(verb + name[:1].upper() + name[1:] for verb in verbs)


def _field_of(getter: str) -> str:
    found = _GETTER.fullmatch(getter)
    return lower_first(found[1]) if found else ""


TEMPLATING = Templating(
    THYMELEAF,
    {
        f"{_WEB}.ModelAndView": Render((0,), (1,), is_context=True),
        f"{_WEB}.setViewName": Render((0,)),
        "org.thymeleaf.process": Render((0,), (1,)),
    },
    controllers=Controllers(
        classes=("org.springframework.stereotype.Controller", f"{_WEB}.ControllerAdvice"),
        unless=(f"{_WEB}.ResponseBody", f"{_WEB}.RestController"),
        attribute=f"{_WEB}.ModelAttribute",
        advice=(f"{_WEB}.ControllerAdvice",),
        redirects=("redirect:", "forward:"),
    ),
    setters=("addAttribute", "addObject", "put", "setVariable", "setAttribute", "of"),
    mergers=("addAllAttributes", "addAllObjects", "putAll", "setVariables"),
    getters=lambda name: (*_accessors(name, "get", "is"), name),
    derived_from=_field_of,
    setters_of=lambda name: _accessors(name, "set"),
)
