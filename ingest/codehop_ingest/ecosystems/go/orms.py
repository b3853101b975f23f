"""Where GORM names the fields of a model. `fields/spec.py` explains the terms."""

import re
from dataclasses import replace

from codehop_ingest.fields.rows import dotted, each, plurals, under
from codehop_ingest.fields.spec import Fields, Link, Operation, Orm, TableNaming, Tag
from codehop_ingest.fields.sql import paths_in_sql
from codehop_ingest.resolve import Access

NONE, READ, WRITE = Access.NONE, Access.READ, Access.WRITE

_GORM = "gorm.io/gorm github.com/jinzhu/gorm"
_INITIALISMS_TEXT = (
    "api ascii cpu css dns eof guid html http https id ip json qps ram rpc sla smtp sql ssh tls "
    "ttl ui uid uri url utf8 uuid vm xml"
)
_INITIALISMS = frozenset(_INITIALISMS_TEXT.split())


def _fields_for(column: str) -> list[str]:
    """`UserID` and `UserId` for `user_id`."""
    words = column.lower().split("_")
    usual = (word.upper() if word in _INITIALISMS else word.capitalize() for word in words)
    return ["".join(usual), "".join(map(str.capitalize, words)), column.upper()]


_TAG = re.compile(r'\bgorm:"([^"]*+)')


def _tag(model: str, declaration: str) -> Tag:
    """Reads ``Owner User `gorm:"foreignKey:OwnerID"` ``, in the spellings of versions 1 and 2."""
    if not (found := _TAG.search(declaration)):
        return Tag()
    pairs = (setting.partition(":") for setting in found[1].split(";"))
    settings = {key.strip().lower().replace("_", ""): value.strip() for key, _, value in pairs}
    is_embedded = "embedded" in settings or "embeddedprefix" in settings
    prefix = settings.get("embeddedprefix", "") if is_embedded else None
    field, *written = declaration[: found.start()].split()
    readings = _readings(settings, model, field, is_list="[]" in "".join(written))
    return Tag(settings.get("column", ""), prefix, readings)


def _readings(
    settings: dict[str, str], model: str, field: str, is_list: bool
) -> tuple[tuple[Link, ...], ...]:
    """The foreign key is the other model's if that has it, and else the relation "belongs to"."""

    def links(names: str, is_own: bool) -> tuple[Link, ...]:
        return tuple(Link(name.strip(), is_own) for name in names.split(",") if name)

    keys = settings.get("foreignkey", "")
    targets = settings.get("references") or settings.get("associationforeignkey", "")
    if owner := settings.get("polymorphic"):
        kind = settings.get("polymorphictype", f"{owner}Type")
        key = settings.get("polymorphicid", f"{owner}ID")
        return (links(f"{key},{kind}", False) + links(keys, True),)
    if not (keys or targets):
        return ()
    if "many2many" in settings:
        return (links(keys, True) + links(targets, False),)
    has = links(keys or f"{model}ID", False) + links(targets, True)
    belongs = links(keys or f"{field}ID", True) + links(targets, False)
    return (has,) if is_list else (has, belongs)


_SQL = Fields(keys=True, parser=paths_in_sql)
_FIRST = Fields(options={0: _SQL})
_INLINE = Fields(options={1: _SQL})
"""A condition that follows the destination, as in `First(&user, "email = ?", email)`."""
_SET = Fields(options={0: Fields(WRITE, strings=True, keys=True)})
_COLUMNS = Fields(options={"Name": _SQL, "Column": _SQL, "SQL": _SQL, "Table": None})
_CLAUSES = {
    **each("Column OrderByColumn OrderBy GroupBy OnConflict Returning Where Expr", _COLUMNS),
    **each("Eq Neq Gt Gte Lt Lte Like IN And Or Not", _COLUMNS),
    **each("AssignmentColumns Assignments", Fields(WRITE, strings=True, keys=True)),
}
_FINISHERS = {
    **each("Find First Last Take FindInBatches FirstOrInit", Operation(READ, _INLINE)),
    "FirstOrCreate": Operation(READ | WRITE, _INLINE),
    "Delete": Operation(WRITE, _INLINE),
    **each("Create CreateInBatches Save Updates UpdateColumns", Operation(WRITE, _SET)),
}

GORM = Orm(
    "gorm",
    queries=dotted(_GORM, "DB Interface"),
    methods={
        **_FINISHERS,
        **each(
            "Where Or Not Having Order Group Joins InnerJoins Preload Association",
            Operation(NONE, _FIRST),
        ),
        **each("Select Omit Distinct", Operation(NONE, _SQL)),
        **each("Attrs Assign", Operation(NONE, _SET)),
        **each("Update UpdateColumn", Operation(WRITE, _SET)),
        **each("Count Scan Rows Row", Operation(READ)),
        "Pluck": Operation(READ, _FIRST),
        **each("Limit Offset Scopes Session WithContext Debug Unscoped", Operation(NONE)),
        "Clauses": Operation(NONE, Fields()),
    },
    functions=under(
        _GORM,
        {
            **each("DB.Raw DB.Exec", Operation(NONE, _FIRST, names_model=True)),
            "DB.Table": Operation(NONE, table=(0,), gives_query=True, reaches_back=True),
            "DB.Model": Operation(NONE, model=(0,), gives_query=True, reaches_back=True),
            **{
                f"DB.{name}": replace(row, model=(0,), reaches_back=True)
                for name, row in _FINISHERS.items()
            },
        },
    ),
    tables=TableNaming("TableName", default=lambda name, path: plurals(name)),
    expressions=under("gorm.io/gorm/clause", _CLAUSES) | under(_GORM, {"Expr": _FIRST}),
    wrappers=("Sprintf",),
    spellings=_fields_for,
    tags=_tag,
)

ORMS = (GORM,)
