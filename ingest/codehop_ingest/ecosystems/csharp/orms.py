"""Where Entity Framework names the fields of a model. `fields/spec.py` explains the terms.

Its lambdas and initializers need no rows, since the stubs give them their types.
"""

from codehop_ingest.fields.rows import dotted, each, plurals, under
from codehop_ingest.fields.spec import Declaration, Fields, Operation, Orm, TableNaming
from codehop_ingest.fields.sql import paths_in_sql
from codehop_ingest.resolve import Access

NONE, READ, WRITE = Access.NONE, Access.READ, Access.WRITE

_CORE = "Microsoft.EntityFrameworkCore"
_SCHEMA = "System.ComponentModel"
_LISTED = Fields(NONE, strings=True)
_FIRST = Fields(options={0: _LISTED})
_SQL = Fields(parser=paths_in_sql)
_RAW = "ExecuteSql ExecuteSqlRaw ExecuteSqlInterpolated SqlQuery SqlQueryRaw"
_CHANGES = "Add AddAsync AddRange AddRangeAsync Update UpdateRange Remove RemoveRange"
_READS = (
    "Find First FirstOrDefault Single SingleOrDefault Last LastOrDefault Any All Count LongCount "
    "Sum Min Max Average ToList ToArray ToDictionary Where Select SelectMany OrderBy "
    "OrderByDescending GroupBy Join Skip Take Include AsNoTracking AsQueryable AsEnumerable"
)


def _attributes(namespace: str, names: str) -> dict[str, Fields]:
    """An external name is known without its namespace, unless the source spells that out."""
    return each(names, _LISTED) | under(namespace, each(names, _LISTED))


# LINQ also runs on lists of any class, so only a call on the set itself shows that rows are read.
SETS = Orm(
    "entity framework sets",
    queries=(f"{_CORE}.DbSet",),
    methods={
        **{name + end: Operation(READ) for name in _READS.split() for end in ("", "Async")},
        **each(_CHANGES, Operation(WRITE)),
        **each("FromSql FromSqlRaw FromSqlInterpolated", Operation(READ, _SQL)),
    },
    functions={
        **under(f"{_CORE}.DbContext", each(_CHANGES, Operation(WRITE, model=(0,)))),
        **under(
            _CORE,
            {
                f"{name}{end}": Operation(NONE, Fields(options={0: _SQL}), names_model=True)
                for name in _RAW.split()
                for end in ("", "Async")
            },
        ),
        **under(
            f"{_CORE} EF",
            {"Property": Operation(NONE, Fields(options={1: Fields(strings=True)}), model=(0,))},
        ),
    },
    tables=TableNaming(
        decorators=each(f"Table {_SCHEMA}.Table", (0, "name")),
        default=lambda name, path: (name, *plurals(name)),
        columns={"Column": (0, "name")},
    ),
)

PATHS = Orm(
    "entity framework paths",
    queries=(
        "System.Linq.IQueryable",
        "Ardalis.Specification.ISpecificationBuilder",
        *dotted(_CORE, "EntityTypeBuilder EntityEntry INamesMembersOf"),
    ),
    methods={
        "Include": Operation(NONE, Fields(strings=True)),
        **each("Property Navigation Ignore Reference Collection", Operation(NONE, _FIRST)),
        **each("WithOne WithMany", Operation(NONE, _FIRST)),
        **each("HasKey HasAlternateKey HasIndex HasForeignKey", Operation(NONE, _LISTED)),
        **each(
            "ExecuteUpdate ExecuteUpdateAsync ExecuteDelete ExecuteDeleteAsync", Operation(WRITE)
        ),
    },
    declarations=(
        Declaration(
            (),
            decorators=_attributes(_SCHEMA, "ForeignKey") | _attributes(_CORE, "Index PrimaryKey"),
            related_decorators=_attributes(_SCHEMA, "InverseProperty"),
        ),
    ),
)

ORMS = (SETS, PATHS)
