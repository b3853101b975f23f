"""Where Prisma, TypeORM, Mongoose, Sequelize and Drizzle name the fields of a model.

`fields/spec.py` explains the terms.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from codehop_ingest.fields.rows import camel_case, dotted, each, options, plurals, under
from codehop_ingest.fields.spec import Declaration, Fields, Operation, Orm, Path, TableNaming
from codehop_ingest.fields.sql import paths_in_sql
from codehop_ingest.resolve import Access

NONE, READ, WRITE = Access.NONE, Access.READ, Access.WRITE

_STRINGS = Fields(strings=True)
_LISTED = Fields(NONE, strings=True)
_FILTER: Fields = Fields(keys=True, descends=True, related=lambda: _FILTER)
_CHOICE: Fields = Fields(strings=True, keys=True, related=lambda: _CHOICE)
_VALUES: Fields = Fields(WRITE, keys=True, related=lambda: _VALUES)
_MAPPERS = ("map", "flatMap")


def _arguments(*rows: Fields | None) -> Fields:
    return Fields(options=dict(enumerate(rows)))


_RAW = Operation(NONE, _arguments(Fields(parser=paths_in_sql)), names_model=True)
_SELECTION = Fields(
    keys=True,
    options={"_count": Fields(options={"select": _FILTER})},
    related=lambda: _PRISMA_QUERY,
)
_DATA = Fields(WRITE, keys=True, related=lambda: _NESTED_WRITE)
_CHANGE = Fields(options={"where": _FILTER, "data": _DATA, "create": _DATA, "update": _DATA})
_NESTED_WRITE: Fields = Fields(
    options={
        **options("connect disconnect set delete deleteMany", _FILTER),
        **options("createMany connectOrCreate upsert updateMany", _CHANGE),
        "create": _DATA,
        "update": replace(_DATA, options=_CHANGE.options),
    }
)
_PRISMA_QUERY: Fields = Fields(
    options={
        **_CHANGE.options,
        **options("cursor orderBy having _count _sum _avg _min _max", _FILTER),
        **options("select include omit", _SELECTION),
        **options("distinct by", _STRINGS),
    }
)
_RUNTIME = "@prisma/client/runtime"

PRISMA = Orm(
    "prisma",
    models=(f"{_RUNTIME}.model",),
    queries=(f"{_RUNTIME}.Delegate",),
    methods={
        **each(
            "findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany count aggregate "
            "groupBy",
            Operation(READ, _PRISMA_QUERY),
        ),
        **each(
            "create createMany createManyAndReturn update updateMany updateManyAndReturn upsert "
            "delete deleteMany",
            Operation(WRITE, _PRISMA_QUERY),
        ),
    },
    functions=under(
        _RUNTIME, each("$queryRaw $queryRawUnsafe $executeRaw $executeRawUnsafe", _RAW)
    ),
    tables=TableNaming(
        decorators={f"{_RUNTIME}.model": (0,)}, column_pattern=r'(?<!@)@map\((?:name: ?)?"([^"]*+)"'
    ),
    constructor=_VALUES,
    typed=under(
        _RUNTIME,
        {"Arguments": _PRISMA_QUERY, "Filter": _FILTER, "Selection": _SELECTION, "Data": _DATA},
    ),
    mappers=_MAPPERS,
)

# Before version 0.3, a filter could stand in the place of the options.
_FIND = replace(
    _FILTER,
    options={
        "where": _FILTER,
        "order": _FILTER,
        "select": _CHOICE,
        "relations": _CHOICE,
        **options("join lock cache skip take", None),
    },
)
_REPOSITORY = {
    **each("find findOne findOneOrFail findAndCount count exists", (READ, (_FIND, _FIND))),
    **each(
        "findBy findOneBy findOneByOrFail findAndCountBy countBy existsBy findByIds",
        (READ, (_FILTER,)),
    ),
    **each("sum average minimum maximum", (READ, (_STRINGS, _FILTER))),
    **each("create preload merge", (NONE, (_VALUES, _VALUES))),
    **each("save insert remove softRemove", (WRITE, (_VALUES,))),
    **each("delete softDelete restore", (WRITE, (_FILTER,))),
    **each("increment decrement", (WRITE, (_FILTER, Fields(READ | WRITE, strings=True)))),
    "update": (WRITE, (_FILTER, _VALUES)),
    "upsert": (WRITE, (_VALUES, Fields(strings=True, groups=("conflictPaths",)))),
}
"""What each method does to the model, and how its arguments are read. A manager's methods take
the model before these."""
_ON_MODEL = {
    **{name: Operation(access, _arguments(*rows)) for name, (access, rows) in _REPOSITORY.items()},
    "createQueryBuilder": Operation(NONE, alias=0),
}
_SQL = replace(_FILTER, parser=paths_in_sql)
_CONDITION = Operation(NONE, _arguments(_SQL))

_TYPEORM_COLUMNS = (
    "Column PrimaryColumn PrimaryGeneratedColumn JoinColumn CreateDateColumn UpdateDateColumn "
    "DeleteDateColumn"
)
TYPEORM = Orm(
    "typeorm",
    models=dotted("typeorm", "Entity ViewEntity ChildEntity BaseEntity"),
    queries=dotted("typeorm", "Repository SelectQueryBuilder"),
    methods={
        **_ON_MODEL,
        **each(
            "select addSelect distinctOn where andWhere orWhere having andHaving orHaving groupBy "
            "addGroupBy orderBy addOrderBy returning",
            _CONDITION,
        ),
        **each(
            "leftJoin leftJoinAndSelect innerJoin innerJoinAndSelect",
            Operation(NONE, _arguments(_SQL, None, _SQL), alias=1),
        ),
        **each(
            "leftJoinAndMapOne leftJoinAndMapMany innerJoinAndMapOne innerJoinAndMapMany "
            "loadRelationCountAndMap",
            Operation(NONE, _arguments(_SQL, _SQL, None, _SQL), alias=2),
        ),
        **each("set values", Operation(WRITE, _arguments(_VALUES))),
        **each(
            "getOne getOneOrFail getMany getManyAndCount getCount getExists getRawOne getRawMany",
            Operation(READ),
        ),
        "setFindOptions": Operation(NONE, _FIND),
    },
    model_methods=_ON_MODEL,
    functions={
        **{
            f"typeorm.EntityManager.{name}": Operation(access, _arguments(None, *rows), (0,))
            for name, (access, rows) in _REPOSITORY.items()
        },
        "typeorm.query": _RAW,
        **under("typeorm", each("createQueryBuilder from", Operation(NONE, None, (0,), alias=1))),
        **under(
            "typeorm.WhereExpressionBuilder",
            each("where andWhere orWhere", replace(_CONDITION, names_model=True)),
        ),
    },
    constructor=_VALUES,
    tables=TableNaming(
        decorators={"typeorm.Entity": (0,)}, column_options=tuple(_TYPEORM_COLUMNS.split())
    ),
    typed={"typeorm.FindOneOptions": _FIND},
    mappers=_MAPPERS,
    declarations=(
        Declaration(
            ("typeorm.Entity",),
            decorators=under("typeorm", each("Index Unique", _LISTED)),
            related_decorators=under(
                "typeorm",
                each("OneToOne OneToMany ManyToOne ManyToMany", _arguments(None, _LISTED)),
            ),
        ),
    ),
    spellings=lambda name: [camel_case(name), name.removesuffix("Id")],
)


def _listed(text: str) -> Iterator[Path]:
    """The paths in a string such as `name -address.city`."""
    return (Path(tuple(each.split("."))) for each in re.findall(r"[\w.]+", text))


_PROJECTION = Fields(keys=True, options={"path": Fields(parser=_listed)}, parser=_listed)
_UPDATE = replace(_VALUES, descends=True)

MONGOOSE = Orm(
    "mongoose",
    queries=dotted("mongoose", "Model Query"),
    methods={
        **each(
            "find findOne exists countDocuments", Operation(READ, _arguments(_FILTER, _PROJECTION))
        ),
        "findById": Operation(READ, _arguments(None, _PROJECTION)),
        "distinct": Operation(READ, _arguments(_STRINGS, _FILTER)),
        **each("select sort populate where", Operation(NONE, _arguments(_PROJECTION))),
        **each("create insertMany", Operation(WRITE, _VALUES)),
        **each(
            "updateOne updateMany replaceOne findOneAndUpdate findOneAndReplace findByIdAndUpdate",
            Operation(WRITE, _arguments(_FILTER, _UPDATE)),
        ),
        **each(
            "deleteOne deleteMany findOneAndDelete findByIdAndDelete",
            Operation(WRITE, _arguments(_FILTER)),
        ),
    },
    typed={"mongoose.FilterQuery": _FILTER, "mongoose.UpdateQuery": _UPDATE},
    mappers=_MAPPERS,
)

MONGOOSE_MODELS = Orm(
    "mongoose",
    models=("mongoose.CompiledModel",),
    model_methods={
        **MONGOOSE.methods,
        **each("save remove findByIdAndRemove findOneAndRemove", Operation(WRITE, _arguments())),
        "update": MONGOOSE.methods["updateOne"],
        **each("aggregate paginate count", Operation(READ, _arguments())),
    },
    constructor=_VALUES,
)

_SEQUELIZE_QUERY = Fields(
    options={
        "where": _FILTER,
        "defaults": _VALUES,
        **options(
            "attributes order group fields", replace(_STRINGS, groups=("include", "exclude"))
        ),
    }
)

SEQUELIZE = Orm(
    "sequelize",
    models=("sequelize.Model",),
    functions={"sequelize.query": _RAW},
    tables=TableNaming(default=lambda name, path: (name, *plurals(name))),
    model_methods={
        **each("findAll findOne findByPk findAndCountAll count", Operation(READ, _SEQUELIZE_QUERY)),
        **each("sum min max", Operation(READ, _arguments(_STRINGS, _SEQUELIZE_QUERY))),
        **each(
            "create bulkCreate update upsert",
            Operation(WRITE, _arguments(_VALUES, _SEQUELIZE_QUERY)),
        ),
        **each("save destroy", Operation(WRITE, _SEQUELIZE_QUERY)),
        "findOrCreate": Operation(READ | WRITE, _SEQUELIZE_QUERY),
        "build": Operation(NONE, _arguments(_VALUES)),
    },
    constructor=_VALUES,
    typed={"sequelize.FindOptions": _SEQUELIZE_QUERY, "sequelize.WhereOptions": _FILTER},
    mappers=_MAPPERS,
)

DRIZZLE = Orm(
    "drizzle",
    models=("drizzle-orm.Table",),
    functions=under(
        "drizzle-orm",
        {
            "from": Operation(READ, model=(0,)),
            **each("insert update delete", Operation(WRITE, model=(0,), gives_query=True)),
        },
    ),
    methods={
        **each("values set", Operation(NONE, _arguments(_VALUES))),
        "onConflictDoUpdate": Operation(NONE, _arguments(Fields(options={"set": _VALUES}))),
    },
    constructor=_VALUES,
    mappers=_MAPPERS,
)

ORMS = (PRISMA, TYPEORM, MONGOOSE, MONGOOSE_MODELS, SEQUELIZE, DRIZZLE)
