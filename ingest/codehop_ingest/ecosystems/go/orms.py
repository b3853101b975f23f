"""Where GORM names the fields of a model. `fields/spec.py` explains the terms."""

from dataclasses import replace

from codehop_ingest.fields.rows import dotted, each, plurals, under
from codehop_ingest.fields.spec import Fields, Operation, Orm, TableNaming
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


_SQL = Fields(keys=True, parser=paths_in_sql)
_FIRST = Fields(options={0: _SQL})
_INLINE = Fields(options={1: _SQL})
"""A condition that follows the destination, as in `First(&user, "email = ?", email)`."""
_SET = Fields(options={0: Fields(WRITE, strings=True, keys=True)})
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
        **each("Limit Offset Scopes Clauses Session WithContext Debug Unscoped", Operation(NONE)),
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
    spellings=_fields_for,
)

ORMS = (GORM,)
