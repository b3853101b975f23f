"""Go's templates, and the frameworks that render them. See `templates.spec`."""

from codehop_ingest.frameworks.spec import ALL
from codehop_ingest.languages.go.prelude import RANGE_FIRST, RANGE_SECOND
from codehop_ingest.languages.template.vocabulary import GO
from codehop_ingest.templates.spec import Registration, Render, Templating

_PACKAGES = ("html/template", "text/template")
_CALLS = {
    **dict.fromkeys(("ParseFiles", "ParseGlob"), Render((ALL,), loads=True)),
    "ParseFS": Render((slice(1, None),), loads=True),
    "Lookup": Render((0,), loads=True),
    "Execute": Render(data=(1,), on_loaded=True),
    "ExecuteTemplate": Render((1,), (2,), on_loaded=True),
}

TEMPLATING = Templating(
    GO,
    {
        **{f"{package}.{name}": call for package in _PACKAGES for name, call in _CALLS.items()},
        "github.com/gin-gonic/gin.HTML": Render((1,), (2,)),
        "github.com/labstack/echo.Render": Render((1,), (2,), hook="Render"),
        "github.com/gofiber/fiber.Render": Render((0, slice(2, None)), (1,)),
        "github.com/unrolled/render.HTML": Render((2,), (3,)),
    },
    setters=("Set", "Add", "Put", "With"),
    registrations={
        **{f"{each}.FuncMap": Registration(is_table=True) for each in _PACKAGES},
        **{f"{each}.Funcs": Registration(value=(0,), is_table=True) for each in _PACKAGES},
        "github.com/gin-gonic/gin.SetFuncMap": Registration(value=(0,), is_table=True),
    },
    item_protocol=RANGE_SECOND,
    key_protocol=RANGE_FIRST,
)
