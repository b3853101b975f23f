"""Where Python's libraries name the fields of a model. `fields/spec.py` explains the terms."""

import re
from collections.abc import Iterator

from codehop_ingest.fields.rows import dotted, each, under
from codehop_ingest.fields.spec import (
    CONSTRUCTION,
    Declaration,
    Fields,
    Key,
    Operation,
    Orm,
    Path,
    TableNaming,
)
from codehop_ingest.fields.sql import paths_in_sql
from codehop_ingest.resolve import Access

NONE, READ, WRITE = Access.NONE, Access.READ, Access.WRITE

_COLUMN = re.compile(r"\b([A-Z]\w*)\.(\w+)")

_EXPRESSIONS = Fields()
_STRINGS = Fields(strings=True)
_KEYWORDS = Fields(keywords=True)
_SET_KEYWORDS = Fields(WRITE, keywords=True)
_SET_KEYS = Fields(WRITE, keys=True)
_SET_STRINGS = Fields(WRITE, strings=True)
_SET_EITHER = Fields(WRITE, keywords=True, keys=True)
_LISTED = Fields(NONE, strings=True, keys=True)
"""A list of fields that does not show what is done with them."""
_LISTED_KEYS = Fields(NONE, keys=True)
_WRAPPERS = (
    "dict",
    "list",
    "tuple",
    "set",
    "frozenset",
    "sorted",
    "reduce",
    "copy",
    "namedtuple",
    "_fields",
)


def _with_async(rows: dict[str, Operation]) -> dict[str, Operation]:
    return rows | {f"a{name}": row for name, row in rows.items()}


def _attributes(names: str, fields: Fields, inside: str = "") -> dict[str, Fields]:
    return {f"{inside}{name}": fields for name in names.split()}


def _referenced(text: str) -> Iterator[Path]:
    """The column that a foreign key names, as `table.column` or `schema.table.column`."""
    *tables, column = text.split(".")
    if tables:
        yield Path((column,), NONE, table=tables[-1])


def _columns(text: str) -> Iterator[Path]:
    """In Python that SQLAlchemy evaluates later, such as `Order.user_id == User.id`."""
    return (Path((field,), NONE, model) for model, field in _COLUMN.findall(text))


def _options(fields: Fields, *keys: Key) -> Fields:
    """For a call that names fields only in some of its arguments."""
    return Fields(options=dict.fromkeys(keys, fields))


def _django_table(model: str, path: str) -> list[str]:
    """A model's application is the package that holds its module, or its package `models`."""
    folders = [each for each in path.split("/")[:-1] if each != "models"]
    return [f"{app}_{model}" for app in folders[-1:]]


_RAW = Operation(NONE, _options(Fields(parser=paths_in_sql), 0), names_model=True)
_FACTORY = {
    **each(f"{CONSTRUCTION} create create_batch", Operation(WRITE, _SET_KEYWORDS)),
    **each("build build_batch", Operation(NONE, _SET_KEYWORDS)),
}
_UPSERT = Operation(
    READ | WRITE,
    Fields(
        READ | WRITE,
        keywords=True,
        options=dict.fromkeys(("defaults", "create_defaults", 0), _SET_KEYS),
    ),
)
_BULK = Fields(
    options={
        0: None,
        "objs": None,
        **dict.fromkeys((1, "fields", "update_fields"), _SET_STRINGS),
        "unique_fields": _STRINGS,
    }
)
_FUNCTION = Fields(
    strings=True,
    options=dict.fromkeys(("expression", "partition_by", "order_by", "ordering"), _STRINGS),
)
_FIRST = Fields(options={0: _STRINGS, "expression": _STRINGS, "order_by": _STRINGS})
_INDEX = Fields(NONE, strings=True, options={"fields": _LISTED, "include": _LISTED})
_MODEL_FORM = Fields(
    options={
        **dict.fromkeys(("fields", "exclude", "fk_name"), _LISTED),
        **dict.fromkeys(("widgets", "labels", "help_texts", "error_messages"), _LISTED_KEYS),
    }
)
_FORM_OPTIONS = (
    "fields exclude widgets labels help_texts error_messages field_classes localized_fields"
)
_FIELDSETS = Fields(options={"fields": _LISTED})
_ADMIN_OPTIONS = (
    "fields exclude list_display list_display_links list_filter list_editable list_select_related "
    "search_fields ordering readonly_fields raw_id_fields autocomplete_fields date_hierarchy "
    "filter_horizontal filter_vertical radio_fields prepopulated_fields sortable_by fk_name"
)
_VIEW_OPTIONS = (
    "fields ordering slug_field date_field lookup_field search_fields ordering_fields "
    "filterset_fields filter_fields"
)

_DJANGO_MODELS = (
    *dotted("django.db.models django.contrib.gis.db.models", "Model"),
    *dotted("django.contrib.auth", "AbstractUser AbstractBaseUser User"),
    *dotted("model_utils django_extensions", "TimeStampedModel"),
    *("mptt.MPTTModel", "polymorphic.PolymorphicModel", "wagtail.Page", "treebeard.MP_Node"),
)
_DJANGO_RELATIONS = dotted("django.db.models", "ForeignKey OneToOneField ManyToManyField")
_GENERIC_VIEWS = (
    *dotted("django.views", "ListView DetailView CreateView UpdateView DeleteView"),
    *dotted("django.views", "SingleObjectMixin MultipleObjectMixin ArchiveIndexView"),
    *dotted("rest_framework", "GenericAPIView GenericViewSet ModelViewSet ReadOnlyModelViewSet"),
    *dotted("rest_framework", "ListAPIView ListCreateAPIView RetrieveAPIView UpdateAPIView"),
    *dotted("rest_framework", "RetrieveUpdateAPIView RetrieveUpdateDestroyAPIView DestroyAPIView"),
    "django_filters.FilterView",
)

DJANGO = Orm(
    "django",
    models=_DJANGO_MODELS,
    queries=dotted("django.db.models", "QuerySet Manager BaseManager"),
    managers=("objects", "_default_manager", "_base_manager", "_meta"),
    methods=_with_async(
        {
            **each("filter exclude get", Operation(READ, _KEYWORDS)),
            "raw": Operation(READ, _RAW.fields),
            **each(
                "order_by values values_list only defer distinct select_related prefetch_related "
                "earliest latest",
                Operation(READ, _STRINGS),
            ),
            **each("dates datetimes", Operation(READ, _options(_STRINGS, 0, "field_name"))),
            **each("annotate alias aggregate", Operation(READ, _EXPRESSIONS)),
            **each("all first last count exists iterator contains reverse", Operation(READ)),
            **each("using none get_queryset union", Operation(NONE)),
            "select_for_update": Operation(NONE, _options(_LISTED, "of")),
            "get_field": Operation(NONE, _LISTED),
            "in_bulk": Operation(READ, _options(_STRINGS, "field_name")),
            **each("create update", Operation(WRITE, _SET_KEYWORDS)),
            **each("get_or_create update_or_create", _UPSERT),
            **each("bulk_create bulk_update", Operation(WRITE, _BULK)),
            "delete": Operation(WRITE),
        }
    ),
    model_methods=_with_async(
        {
            "save": Operation(WRITE, _options(_SET_STRINGS, "update_fields")),
            "delete": Operation(WRITE),
            "refresh_from_db": Operation(READ, _options(_STRINGS, "fields")),
            **each("full_clean clean_fields", Operation(NONE, _options(_LISTED, 0, "exclude"))),
        }
    ),
    functions={
        **under(
            "django.shortcuts",
            _with_async(
                each(
                    "get_object_or_404 get_list_or_404",
                    Operation(READ, Fields(keywords=True, options={0: None}), (0, "klass")),
                )
            ),
        ),
        "rest_framework.get_object_or_404": Operation(READ, _KEYWORDS, (0, "queryset")),
        **under("django.db", each("execute executemany", _RAW)),
        "django.db.models.prefetch_related_objects": Operation(READ, _STRINGS, (0,)),
        **under(
            "django.forms",
            each(
                "modelform_factory modelformset_factory model_to_dict",
                Operation(NONE, _MODEL_FORM, (0, "model", "instance")),
            ),
        ),
        "django.core.serializers.serialize": Operation(
            READ, _options(_STRINGS, "fields"), (1, "queryset")
        ),
        "rest_framework.SlugRelatedField": Operation(
            NONE, _options(_STRINGS, "slug_field"), ("queryset",)
        ),
        "rest_framework.UniqueTogetherValidator": Operation(
            NONE, _options(_LISTED, 1, "fields"), (0, "queryset")
        ),
        "django.forms.ModelChoiceField": Operation(
            NONE, _options(_STRINGS, "to_field_name"), (0, "queryset")
        ),
        "django.forms.inlineformset_factory": Operation(NONE, _MODEL_FORM, (1, "model")),
        "django.contrib.admin.register": Operation(
            NONE,
            _options(_LISTED, *_ADMIN_OPTIONS.split()),
            (0, "model_or_iterable"),
            configures=(1, "admin_class"),
        ),
        **under(
            "model_bakery model_mommy", each("make prepare", Operation(NONE, _SET_KEYWORDS, (0,)))
        ),
    },
    constructor=_SET_KEYWORDS,
    expressions={
        "django.db.models.Q": _KEYWORDS,
        "django.db.models.When": Fields(keywords=True, options={"then": _STRINGS}),
        "django.db.models.Case": _options(_STRINGS, "default"),
        "django.db.models.Prefetch": Fields(options={0: _STRINGS, "lookup": _STRINGS}),
        **dict.fromkeys(
            dotted("django.db.models", "F FilteredRelation Extract Trunc Collate StringAgg"), _FIRST
        ),
        **dict.fromkeys(
            dotted("django.db.models", "Avg Count Max Min StdDev Sum Variance Aggregate"), _FUNCTION
        ),
        **dict.fromkeys(
            dotted("django.db.models", "Func Window OrderBy ExpressionWrapper"), _FUNCTION
        ),
        **dict.fromkeys(
            dotted("django.db.models", "Index UniqueConstraint CheckConstraint"), _INDEX
        ),
        "django.db.models.functions.*": _FUNCTION,
        **dict.fromkeys(dotted("django.db.models", "Exists Subquery"), _EXPRESSIONS),
        "django.db.models.lookups.*": _EXPRESSIONS,
        "django.contrib.postgres.aggregates.*": _FIRST,
        "django.contrib.postgres.indexes.*": _options(_LISTED, "fields"),
        "django.contrib.postgres.search.SearchVector": _STRINGS,
    },
    outer_references=("OuterRef",),
    wrappers=(*_WRAPPERS, "asc", "desc"),
    declarations=(
        Declaration(
            _DJANGO_MODELS,
            attributes={
                **_attributes(
                    "ordering unique_together index_together indexes constraints get_latest_by "
                    "order_with_respect_to",
                    _LISTED,
                    "Meta.",
                ),
                **_attributes("USERNAME_FIELD EMAIL_FIELD REQUIRED_FIELDS", _LISTED),
            },
            has_lists=True,
            decorators={
                "django.contrib.admin.display": _options(_STRINGS, "ordering"),
                "django.contrib.contenttypes.GenericForeignKey": _options(
                    _LISTED, 0, 1, "ct_field", "fk_field"
                ),
                "django.db.models.GeneratedField": _EXPRESSIONS,
                **dict.fromkeys(
                    dotted("django.db.models", "CharField SlugField"),
                    _options(_LISTED, "unique_for_date", "unique_for_month", "unique_for_year"),
                ),
                **each(
                    "autoslug.AutoSlugField django_extensions.AutoSlugField",
                    _options(_STRINGS, "populate_from"),
                ),
            },
            related_decorators=dict.fromkeys(
                _DJANGO_RELATIONS,
                Fields(options={"to_field": _LISTED, "limit_choices_to": Fields(keys=True)}),
            ),
        ),
        Declaration(
            (
                "django.forms.ModelForm",
                *dotted("django.contrib.auth", "UserCreationForm UserChangeForm"),
            ),
            model=("Meta.model",),
            attributes=_attributes(_FORM_OPTIONS, _LISTED, "Meta.") | {"field_order": _LISTED},
            methods=("clean_{}",),
            mirrors=NONE,
            tables=("cleaned_data", "fields", "initial", "errors"),
            operations={
                "save": Operation(WRITE),
                "add_error": Operation(NONE, _options(_LISTED, 0, "field")),
                CONSTRUCTION: Operation(NONE, _options(_LISTED_KEYS, 0, "data", "initial")),
            },
            has_lists=True,
        ),
        Declaration(
            ("rest_framework.ModelSerializer", "rest_framework.HyperlinkedModelSerializer"),
            model=("Meta.model",),
            attributes=_attributes(
                "fields exclude read_only_fields extra_kwargs", _LISTED, "Meta."
            ),
            methods=("validate_{}",),
            mirrors=NONE,
            sources=("source",),
            tables=("validated_data", "fields", "data"),
            operations={
                "save": Operation(WRITE, _SET_KEYWORDS),
                CONSTRUCTION: Operation(NONE, _options(_LISTED_KEYS, "data")),
            },
            has_lists=True,
        ),
        Declaration(
            ("django_filters.FilterSet",),
            model=("Meta.model",),
            attributes=_attributes("fields exclude", _LISTED, "Meta."),
            mirrors=READ,
            sources=("field_name",),
            queries=("queryset", "qs"),
        ),
        Declaration(
            (
                "django_tables2.Table",
                "import_export.ModelResource",
                "ninja.ModelSchema",
                "graphene_django.DjangoObjectType",
            ),
            model=("Meta.model",),
            attributes=_attributes("fields exclude sequence export_order", _LISTED, "Meta."),
        ),
        Declaration(
            ("factory.DjangoModelFactory", "factory.Factory"),
            model=("Meta.model",),
            attributes={"Meta.django_get_or_create": _STRINGS},
            mirrors=WRITE,
            operations=_FACTORY,
        ),
        Declaration(
            (
                *dotted("django.contrib.admin", "ModelAdmin TabularInline StackedInline"),
                "django.contrib.auth.UserAdmin",
            ),
            model=("model",),
            registrars=("django.contrib.admin.register",),
            attributes=_attributes(_ADMIN_OPTIONS, _LISTED)
            | _attributes("fieldsets add_fieldsets", _FIELDSETS),
            queries=("get_queryset", "queryset"),
            has_lists=True,
            decorators={"django.contrib.admin.display": _options(_STRINGS, "ordering")},
        ),
        Declaration(
            _GENERIC_VIEWS,
            model=("model", "queryset", "serializer_class.Meta.model"),
            attributes=_attributes(_VIEW_OPTIONS, _LISTED),
            queries=("get_queryset", "filter_queryset", "queryset"),
        ),
    ),
    tables=TableNaming("Meta.db_table", default=_django_table, columns={"*": ("db_column",)}),
    separators=("__", "."),
    marks="-^=@$",
    accessors=("{}_id", "get_{}_display"),
    spellings=lambda name: (f"{name}_set",),
    relations=dict.fromkeys(_DJANGO_RELATIONS, (0, "to")),
)

_SQLALCHEMY_PACKAGES = "sqlalchemy flask_sqlalchemy sqlmodel"
_SQLALCHEMY_MODELS = (
    *("sqlalchemy.DeclarativeBase", "sqlalchemy.declarative_base", "sqlalchemy.as_declarative"),
    *("sqlalchemy.DeclarativeBaseNoMeta", "sqlalchemy.generate_base", "sqlalchemy.mapped"),
    *("flask_sqlalchemy.Model", "sqlmodel.SQLModel"),
)
_RELATIONSHIPS = (*dotted(_SQLALCHEMY_PACKAGES, "relationship"), "sqlmodel.Relationship")
_JOIN_OPTIONS: dict[Key, Fields] = dict.fromkeys(
    ("foreign_keys", "primaryjoin", "secondaryjoin", "order_by", "remote_side"),
    Fields(parser=_columns),
)
_FOREIGN_KEY = Fields(parser=_referenced)
_TABLE_ARGUMENT = Fields(NONE, strings=True)
_MAPPINGS = Operation(WRITE, _options(_SET_KEYS, 1, "mappings"), (0, "mapper"))

SQLALCHEMY = Orm(
    "sqlalchemy",
    models=_SQLALCHEMY_MODELS,
    queries=dotted(
        _SQLALCHEMY_PACKAGES, "Query BaseQuery Select SelectOfScalar Insert Update Delete"
    ),
    has_columns=True,
    managers=("query",),
    tables=TableNaming("__tablename__", columns=each("Column mapped_column", (0, "name"))),
    methods={
        "filter_by": Operation(READ, _KEYWORDS, after=("join", "outerjoin")),
        **each("order_by group_by", Operation(READ, _STRINGS)),
        "options": Operation(READ, _EXPRESSIONS),
        **each(
            "filter all first one one_or_none get get_or_404 first_or_404 count scalar paginate",
            Operation(READ),
        ),
        **each("where limit offset distinct having returning with_for_update", Operation(NONE)),
        "update": Operation(WRITE, _options(_SET_KEYS, 0, "values")),
        "values": Operation(NONE, _SET_EITHER),
        "on_conflict_do_update": Operation(WRITE, _options(_SET_KEYS, "set_")),
        "delete": Operation(WRITE),
    },
    model_methods={"sqlmodel_update": Operation(NONE, _options(_SET_KEYS, 0, "update"))},
    relation_methods=each("has any", Operation(READ, _KEYWORDS)),
    functions=under(
        _SQLALCHEMY_PACKAGES,
        {
            **each("select query", Operation(READ, model=(0, 1, 2, 3), gives_query=True)),
            **each("insert update delete", Operation(WRITE, model=(0, "table"), gives_query=True)),
            **each("get get_one get_or_404 join outerjoin", Operation(READ, model=(0, "entity"))),
            "refresh": Operation(READ, _options(_STRINGS, 1, "attribute_names"), (0,)),
            **each(
                "add add_all merge bulk_save_objects",
                Operation(WRITE, model=(0, "instance", "instances")),
            ),
            "execute": Operation(NONE, _options(_LISTED_KEYS, 1, "params"), (0, "statement")),
            **each("bulk_insert_mappings bulk_update_mappings", _MAPPINGS),
            **each("text exec_driver_sql", _RAW),
            "flag_modified": Operation(NONE, _options(_SET_STRINGS, 1, "key"), (0,)),
        },
    ),
    constructor=_SET_KEYWORDS,
    expressions={
        f"{package}.{name}": fields
        for package in _SQLALCHEMY_PACKAGES.split()
        for names, fields in (
            ("joinedload subqueryload selectinload lazyload load_only defer undefer", _STRINGS),
            ("asc desc", _STRINGS),
            ("UniqueConstraint PrimaryKeyConstraint", _TABLE_ARGUMENT),
            ("Index", Fields(NONE, strings=True, options={0: None})),
            ("ForeignKey", _options(_FOREIGN_KEY, 0, "column")),
            ("ForeignKeyConstraint", Fields(options={0: _LISTED, 1: _FOREIGN_KEY})),
        )
        for name in names.split()
    },
    wrappers=_WRAPPERS,
    declarations=(
        Declaration(
            _SQLALCHEMY_MODELS,
            attributes={
                "__table_args__": _EXPRESSIONS,
                "__mapper_args__": _options(_LISTED, "polymorphic_on"),
            },
            decorators={
                "sqlalchemy.validates": _LISTED,
                **dict.fromkeys(dotted(_SQLALCHEMY_PACKAGES, "Column mapped_column"), _EXPRESSIONS),
                "sqlmodel.Field": _options(_FOREIGN_KEY, "foreign_key"),
                **each("sqlalchemy.synonym sqlalchemy.association_proxy", _options(_LISTED, 0)),
                **dict.fromkeys(_RELATIONSHIPS, Fields(options=_JOIN_OPTIONS)),
            },
            related_decorators=dict.fromkeys(
                _RELATIONSHIPS, Fields(options={**_JOIN_OPTIONS, "back_populates": _LISTED})
            ),
            has_lists=True,
        ),
        Declaration(
            (
                *dotted(
                    "marshmallow_sqlalchemy flask_marshmallow",
                    "ModelSchema SQLAlchemySchema SQLAlchemyAutoSchema",
                ),
                "wtforms_alchemy.ModelForm",
            ),
            model=("Meta.model",),
            attributes=_attributes("fields only exclude dump_only load_only", _LISTED, "Meta."),
            decorators={"marshmallow.validates": _LISTED},
            mirrors=NONE,
            sources=("attribute", "column_name"),
            operations={
                CONSTRUCTION: Operation(NONE, _options(_LISTED, "only", "exclude")),
                "load": Operation(NONE, _options(_SET_KEYS, 0)),
            },
            has_lists=True,
        ),
        Declaration(
            ("factory.SQLAlchemyModelFactory", "factory.Factory"),
            model=("Meta.model",),
            mirrors=WRITE,
            operations=_FACTORY,
        ),
    ),
    relations=dict.fromkeys(_RELATIONSHIPS, (0, "argument")),
)

_TORTOISE_QUERIES = {
    **each("filter exclude get get_or_none exists", Operation(READ, _KEYWORDS)),
    **each(
        "order_by values values_list only group_by select_related prefetch_related",
        Operation(READ, _STRINGS),
    ),
    **each("all first count annotate", Operation(READ, _EXPRESSIONS)),
    **each("limit offset distinct", Operation(NONE)),
    **each("create update", Operation(WRITE, _SET_KEYWORDS)),
    "delete": Operation(WRITE),
}
TORTOISE = Orm(
    "tortoise",
    models=("tortoise.Model",),
    queries=dotted("tortoise", "QuerySet QuerySetSingle"),
    tables=TableNaming("Meta.table", columns={"*": ("source_field",)}),
    managers=("filter", "exclude", "all", "annotate", "get", "get_or_none", "first"),
    methods=_TORTOISE_QUERIES,
    model_methods={
        **_TORTOISE_QUERIES,
        **each("get_or_create update_or_create", _UPSERT),
        **each("bulk_create bulk_update", Operation(WRITE, _BULK)),
        "save": Operation(WRITE, _options(_SET_STRINGS, "update_fields")),
        "fetch_related": Operation(READ, _STRINGS),
        "update_from_dict": Operation(NONE, _SET_KEYS),
    },
    constructor=_SET_KEYWORDS,
    expressions={"tortoise.Q": _KEYWORDS, "tortoise.F": _FIRST, "tortoise.functions.*": _FIRST},
    wrappers=_WRAPPERS,
    declarations=(
        Declaration(
            ("tortoise.Model",),
            attributes=_attributes("ordering unique_together indexes", _LISTED, "Meta."),
        ),
    ),
    separators=("__",),
    marks="-",
    accessors=("{}_id",),
)

PEEWEE = Orm(
    "peewee",
    models=("peewee.Model", "playhouse.Model"),
    queries=("peewee.ModelSelect",),
    tables=TableNaming("Meta.table_name", columns={"*": ("column_name",)}),
    managers=("select", "filter"),
    methods={
        **each("filter", Operation(READ, _KEYWORDS)),
        **each("where order_by limit", Operation(NONE)),
    },
    model_methods={
        **each("select get get_or_none get_by_id filter", Operation(READ, _KEYWORDS)),
        **each("create insert insert_many update replace", Operation(WRITE, _SET_EITHER)),
        "get_or_create": _UPSERT,
        "save": Operation(WRITE, _options(_SET_STRINGS, "only")),
        **each("delete delete_instance delete_by_id bulk_create", Operation(WRITE)),
    },
    constructor=_SET_KEYWORDS,
    wrappers=_WRAPPERS,
    declarations=(Declaration(("peewee.Model",), attributes={"Meta.indexes": _LISTED}),),
    separators=("__",),
    accessors=("{}_id",),
    relations={"peewee.ForeignKeyField": (0, "model")},
)

_UPDATE_OPERATORS = ("set", "unset", "inc", "dec", "push", "push_all", "pull", "add_to_set")
_DOCUMENTS = dotted("mongoengine", "Document DynamicDocument EmbeddedDocument")
_DOCUMENT_UPDATES = each("update update_one modify upsert_one", Operation(WRITE, _SET_KEYWORDS))
MONGOENGINE = Orm(
    "mongoengine",
    models=_DOCUMENTS,
    queries=("mongoengine.QuerySet",),
    methods={
        **each("filter get get_or_404", Operation(READ, _KEYWORDS)),
        **each("order_by only exclude distinct scalar sum average", Operation(READ, _STRINGS)),
        **each("all first count", Operation(READ)),
        **_DOCUMENT_UPDATES,
        "create": Operation(WRITE, _SET_KEYWORDS),
        "delete": Operation(WRITE),
    },
    model_methods={
        "objects": Operation(READ, _KEYWORDS),
        **_DOCUMENT_UPDATES,
        **each("save delete", Operation(WRITE)),
    },
    constructor=_SET_KEYWORDS,
    expressions={"mongoengine.Q": _KEYWORDS},
    wrappers=_WRAPPERS,
    declarations=(
        Declaration(_DOCUMENTS, attributes={"meta": _options(_LISTED, "ordering", "indexes")}),
    ),
    separators=("__", "."),
    marks="-+$#",
    prefixes=tuple(f"{each}__" for each in _UPDATE_OPERATORS),
)

_PYDANTIC_MODELS = (
    *("pydantic.BaseModel", "pydantic.BaseSettings", "pydantic_settings.BaseSettings"),
    *("sqlmodel.SQLModel", "beanie.Document", "ninja.Schema"),
)
PYDANTIC = Orm(
    "pydantic",
    models=_PYDANTIC_MODELS,
    model_methods={
        **each("model_copy copy", Operation(NONE, _options(_SET_KEYS, "update"))),
        **each("model_construct construct", Operation(NONE, _SET_KEYWORDS)),
        **each("model_validate parse_obj", Operation(NONE, _options(_SET_KEYS, 0, "update"))),
        **each(
            "model_dump model_dump_json dict json",
            Operation(NONE, _options(_LISTED, "include", "exclude")),
        ),
    },
    wrappers=_WRAPPERS,
    declarations=(
        Declaration(
            _PYDANTIC_MODELS,
            decorators={
                f"pydantic.{name}": _LISTED
                for name in ("validator", "field_validator", "field_serializer")
            },
        ),
    ),
)

RECORDS = Orm(
    "any class that declares fields, such as a data class",
    model_methods={"_replace": Operation(NONE, _SET_KEYWORDS)},
    functions={
        **each(
            "dataclasses.replace copy.replace attr.evolve attrs.evolve msgspec.replace",
            Operation(NONE, _SET_KEYWORDS, (0,)),
        ),
        **each("getattr builtins.getattr", Operation(NONE, _options(_STRINGS, 1), (0,))),
        **each("hasattr builtins.hasattr", Operation(NONE, _options(_LISTED, 1), (0,))),
    },
    constructor=_SET_KEYWORDS,
    wrappers=_WRAPPERS,
)

ORMS = (DJANGO, SQLALCHEMY, TORTOISE, PEEWEE, MONGOENGINE, PYDANTIC, RECORDS)
