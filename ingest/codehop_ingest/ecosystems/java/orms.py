"""Where JPA and Spring Data name the fields of a model. `fields/spec.py` explains the terms."""

import re
from collections.abc import Iterator
from dataclasses import replace

from codehop_ingest.fields.rows import camel_case, dotted, each, options, under
from codehop_ingest.fields.spec import Declaration, Fields, Operation, Orm, Path, TableNaming
from codehop_ingest.fields.sql import paths_in_sql
from codehop_ingest.resolve import Access

NONE, READ, WRITE = Access.NONE, Access.READ, Access.WRITE

_VERB = re.compile(
    r"(?:find|read|get|query|search|stream|count|exists|(delete|remove))(?![a-z])(?:.*?By(?![a-z]))?"
)
_ALL_CASES = re.compile(r"AllIgnor(?:e|ing)Case")
_BETWEEN_CONDITIONS = re.compile(r"(?<=.)(?:And|Or)(?=[A-Z])")
_BETWEEN_ORDERS = re.compile(r"(?<=.)(?:Asc|Desc)(?![a-z])")
_OPERATOR = re.compile(
    r"(?<=.)(?:Is)?(?:Not)?(?:Between|Null|(?:Less|Greater)Than(?:Equal)?|Before|After|Like|In|Empty"
    r"|(?:Starts|Starting|Ends|Ending)With|Contain(?:s|ing)|Near|Within|(?:Matches)?Regex|Matches"
    r"|Exists|True|False|Equals)?(?:Ignor(?:e|ing)Case)?$"
)


def _derived_query(name: str) -> Iterator[Path]:
    """The paths in a name such as `findByOwnerLastNameStartingWithOrderByAge`."""
    if not (verb := _VERB.match(name)):
        return
    yield Path((), WRITE if verb[1] else READ)
    # In `findAllOrderByAge`, the first `By` is that of the order.
    start = verb.end() - len("OrderBy") * verb[0].endswith("OrderBy")
    predicate = _ALL_CASES.sub("", name[start:]) if verb[0].endswith("By") else ""
    conditions, _, orders = predicate.partition("OrderBy")
    paths = [_OPERATOR.sub("", part, count=1) for part in _BETWEEN_CONDITIONS.split(conditions)]
    for path in filter(None, (*paths, *_BETWEEN_ORDERS.split(orders))):
        yield Path(tuple(filter(None, path.split("_"))), is_joined=True)


_JPA = "jakarta.persistence javax.persistence"
_DATA = "org.springframework.data"
_STRINGS = Fields(strings=True)
_LISTED = Fields(NONE, strings=True)
_QUERY = Fields(parser=paths_in_sql)
_QUERY_FIRST = Fields(options={0: _QUERY})
_RAW = Operation(NONE, _QUERY_FIRST, names_model=True)
_JDBC = "org.springframework.jdbc java.sql"
_JDBC_CALLS = (
    "query queryForList queryForMap queryForObject queryForRowSet queryForStream update "
    "batchUpdate execute sql prepareStatement executeQuery executeUpdate"
)
_OWN_QUERY = Fields(parser=lambda text: paths_in_sql(text.replace("#{#entityName}", "self")))
_QUERY_ANNOTATION = replace(_OWN_QUERY, options=options("value query countQuery", _OWN_QUERY))
_VALUE = Fields(NONE, strings=True, options=options("value attributeNodes", _LISTED))
_NESTED = Fields(groups=("value", "attributeNodes"))
"""For an annotation that only holds others."""
_ANNOTATIONS = under(
    f"{_JPA} org.hibernate",
    {**each("NamedQuery NamedNativeQuery", _QUERY_ANNOTATION), "NamedAttributeNode": _VALUE},
)

JPA = Orm(
    "jpa",
    queries=(f"{_DATA}.Repository", f"{_DATA}.JpaSpecificationExecutor"),
    methods={
        **each(
            "findAll findById findAllById findOne findBy getById getOne getReferenceById count "
            "exists existsById",
            Operation(READ, Fields()),
        ),
        **each(
            "save saveAll saveAndFlush saveAllAndFlush insert delete deleteById deleteAll "
            "deleteAllById deleteAllInBatch deleteAllByIdInBatch",
            Operation(WRITE),
        ),
    },
    other_methods=Operation(NONE, Fields()),
    functions=under(_JDBC, each(_JDBC_CALLS, _RAW))
    | under(
        f"{_JPA} org.hibernate",
        {
            **each("find getReference refresh", Operation(READ, model=(0,))),
            **each("persist merge remove save saveOrUpdate", Operation(WRITE, model=(0,))),
            **each(
                "createQuery createNativeQuery createSelectionQuery createMutationQuery",
                _RAW,
            ),
        },
    ),
    expressions={
        **under(f"{_DATA}.domain", each("Sort.by Sort.asc Sort.desc PageRequest.of", _STRINGS)),
        **_ANNOTATIONS,
        **under(
            _JPA,
            each(
                "Index UniqueConstraint", Fields(options=options("columnList columnNames", _QUERY))
            ),
        ),
    },
    wrappers=("ascending", "descending", "and", "withSort", "ignoreCase", "nullsLast"),
    declarations=(
        Declaration(
            (f"{_DATA}.Repository",),
            derived=_derived_query,
            decorators={
                **under(_DATA, each("Query NativeQuery", _QUERY_ANNOTATION)),
                f"{_DATA}.EntityGraph": Fields(options={"attributePaths": _STRINGS}),
            },
        ),
        Declaration(
            dotted(_JPA, "Entity MappedSuperclass Embeddable"),
            accessors={"get{}": READ, "is{}": READ, "set{}": WRITE},
            decorators={
                **_ANNOTATIONS,
                **under(_JPA, each("NamedQueries NamedNativeQueries NamedEntityGraph", _NESTED)),
                **under(_JPA, each("MapsId", _VALUE)),
                **under(_JPA, {"Table": Fields(groups=("indexes", "uniqueConstraints"))}),
            },
            related_decorators={
                **under(
                    _JPA,
                    {
                        **each(
                            "OneToOne OneToMany ManyToMany", Fields(options={"mappedBy": _LISTED})
                        ),
                        "OrderBy": _QUERY_ANNOTATION,
                        "MapKey": Fields(options={"name": _LISTED}),
                    },
                ),
                "com.fasterxml.jackson.JsonIgnoreProperties": _VALUE,
            },
        ),
    ),
    tables=TableNaming(
        decorators=under(_JPA, each("Table Entity", ("name",))),
        marks=dotted(_JPA, "Entity"),
        columns=each("Column JoinColumn", ("name",)),
    ),
    metamodel="_",
    spellings=lambda name: [camel_case(name)],
)

CRITERIA = Orm(
    "jpa criteria",
    queries=dotted(_JPA, "Path"),
    methods=each(
        "get join fetch joinSet joinList joinCollection",
        Operation(NONE, Fields(options={0: _STRINGS}), follows_path=True),
    ),
)

ORMS = (JPA, CRITERIA)
