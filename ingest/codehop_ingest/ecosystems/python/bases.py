"""The members that well-known libraries define on their base classes, or look for on subclasses."""

from codehop_ingest.usage.conventions import any_of

_MODEL = r"""
    a?save(_base)? a?delete clean(_fields)? full_clean validate_\w+ a?refresh_from_db from_db check
    get_(absolute_url|deferred_fields|constraints|\w+_display|(next|previous)_\w+) natural_key pk
    serializable_value prepare_database_save date_error_message unique_error_message Meta objects
    _(save|do|check|perform|prepare|validate)_\w+ _(get|set|is)_(pk|next|unique|field|FIELD)\w*
    resolve_expression as_sql
"""
_USER = r"""
    is_\w+ has_\w+ a?(check|set)_\w*password a?get_\w+ email_user normalize_\w+ [A-Z_]+
    username email password last_login groups user_permissions
"""
_QUERIES = r"""
    get_queryset get_by_natural_key contribute_to_class db(_manager)? check deconstruct as_manager
    from_queryset all none filter exclude annotate alias order_by reverse distinct extra defer only
    using union intersection difference raw dates datetimes values(_list)? ordered query
    (select|prefetch)_\w+ complex_filter resolve_expression create_(super)?user normalize_email _\w+
    a?(get|create|update|delete|count|exists|contains|first|last|latest|earliest|aggregate|explain)
    a?(iterator|in_bulk|bulk_\w+|\w+_or_create) add remove clear set with_perm
"""
_FORM = r"""
    clean(_\w+)? full_clean is_\w+ save errors media Media Meta has_\w+ changed_data add_\w+ as_\w+
    order_fields non_field_errors (hidden|visible)_fields get_(context|initial_for_field) render
    validate_\w+ template_name\w* _\w+
"""
_MAPPED = r"query(_class)? metadata registry _sa_\w+"
_ROWS = r"""
    (all|first|one|scalar|count|get|delete|update|filter|join|order|group|limit|offset)(_\w+)?
    (with|add|select|union|from|enable)_\w+ paginate options distinct slice subquery statement _\w+
"""
_WTFORM = r"""
    validate(_\w+)? filter_\w+ process populate_obj data errors form_errors is_submitted hidden_tag
    Meta _\w+
"""
_PYDANTIC = r"""
    model_\w+ dict json copy construct validate parse_\w+ from_orm schema(_json)? Config _\w+
    update_forward_refs sqlmodel_update settings_customise_sources
"""

KNOWN_BASES = {
    name: any_of(members)
    for members, names in {
        _MODEL: ("django.db.Model",),
        _MODEL + _USER: tuple(
            f"django.contrib.auth.{name}"
            for name in ("AbstractUser", "AbstractBaseUser", "PermissionsMixin")
        ),
        _QUERIES: ("django.db.Manager", "django.db.QuerySet", "django.contrib.BaseUserManager"),
        _FORM: ("django.forms.Form", "django.forms.ModelForm"),
        _MAPPED: (
            *("sqlalchemy.DeclarativeBase", "sqlalchemy.declarative_base"),
            "flask_sqlalchemy.Model",
        ),
        _ROWS: ("sqlalchemy.Query", "flask_sqlalchemy.Query", "flask_sqlalchemy.BaseQuery"),
        r"is_(active|authenticated|anonymous) get_id": ("flask_login.UserMixin",),
        _WTFORM: ("wtforms.Form", "flask_wtf.FlaskForm"),
        _PYDANTIC: ("pydantic.BaseModel", "pydantic_settings.BaseSettings"),
        _PYDANTIC + _MAPPED: ("sqlmodel.SQLModel",),
        r"run start join is_alive daemon": ("threading.Thread",),
        r"default encode iterencode": ("json.JSONEncoder",),
    }.items()
    for name in names
}
