"""codehop's settings: flags first, then `CODEHOP_*` variables, then `.env`."""

import logging
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, TypeAdapter, ValidationError, ValidationInfo, field_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from codehop.env_file import PREFIX, read_env_file
from codehop_queries.errors import RequestError, did_you_mean

_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")
_LEAST_MEGABYTES = 256
_HIDDEN = "(hidden)"


class Settings(BaseSettings):
    """Every setting. `load_settings` builds one, and words any mistake for the user."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True, hide_input_in_errors=True)

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str = "neo4j"
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("codehop", False))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("codehop", False))
    java_home: Path | None = None
    heap_size: str | None = None
    start_timeout: float = Field(default=600, gt=0)
    idle_timeout: float = Field(default=3600, ge=0, allow_inf_nan=False)
    # A mirror's address may hold a login.
    maven_mirror: SecretStr | None = None
    history_commits: int = Field(default=200, ge=0, le=100_000)
    index_memory: str | None = None
    owner: str | None = None
    refresh_seconds: float = Field(default=5, ge=0, le=3600)
    index_workers: int | None = Field(default=None, ge=1, le=64)
    embed: bool = True
    embedding_model: str | None = None
    embedding_folder: Path | None = None
    embedding_threads: int | None = Field(default=None, ge=1, le=256)
    embedding_url: str | None = None
    embedding_api_key: SecretStr | None = None
    # A planner's command or address may hold a key.
    planner_mcp: SecretStr | None = None
    planner_tool: str = "sequentialthinking"
    planner_model: str | None = None
    planner_url: SecretStr | None = None
    planner_api_key: SecretStr | None = None
    planner_timeout: float = Field(default=30, gt=0, le=3600)
    # With `str` among its types, a variable that is not JSON reaches the validator.
    dead_code_roots: tuple[str, ...] | str = ()
    tokens: SecretStr | None = None
    tokens_file: Path | None = None
    webhook_secret: SecretStr | None = None

    @property
    def index_bytes(self) -> int | None:
        return int(self.index_memory.removesuffix("m")) * 2**20 if self.index_memory else None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Read `.env` with our own reader, which knows encodings and distrusts repositories."""
        from_environment = [
            name[len(PREFIX) :].lower() for name in os.environ if name.upper().startswith(PREFIX)
        ]
        from_file = read_env_file(cls.model_fields, {*init_settings(), *from_environment})
        _warn_of_misspellings([*from_environment, *from_file])
        known = {name: value for name, value in from_file.items() if name in cls.model_fields}
        return init_settings, env_settings, InitSettingsSource(settings_cls, known)

    @field_validator("home", "cache", "java_home", "embedding_folder")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        if path is None:
            return None
        folder = Path(os.path.realpath(os.path.expanduser(path)))
        if os.path.isfile(folder):
            raise ValueError(f"{folder} is a file, not a folder")
        return folder

    @field_validator("neo4j_uri")
    @classmethod
    def _bolt_uri(cls, uri: str | None) -> str | None:
        if uri is None:
            return None
        if "@" in uri:
            raise ValueError(f"put the login in {PREFIX}NEO4J_USER and {PREFIX}NEO4J_PASSWORD")
        if not _is_url(uri, _SCHEMES):
            raise ValueError(f"expected SCHEME://HOST:PORT, with one of {', '.join(_SCHEMES)}")
        return uri

    @field_validator("maven_mirror")
    @classmethod
    def _http_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None and not _is_url(url.get_secret_value(), ("http", "https")):
            raise ValueError("expected the https:// address of a Maven repository")
        return url

    @field_validator("embedding_url")
    @classmethod
    def _endpoint(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url is None:
            return None
        if not _is_url(url, ("http", "https")):
            raise ValueError("expected an address such as https://HOST/v1")
        if "@" in urlsplit(url).netloc:
            raise ValueError(f"put the key in {PREFIX}EMBEDDING_API_KEY")
        if not info.data.get("embedding_model"):
            raise ValueError(f"it needs a model's name in {PREFIX}EMBEDDING_MODEL")
        if info.data.get("embedding_folder"):
            raise ValueError(f"set either it or {PREFIX}EMBEDDING_FOLDER")
        return url

    @field_validator("planner_url")
    @classmethod
    def _chat_endpoint(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if url is None:
            return None
        if not _is_url(url.get_secret_value(), ("http", "https")):
            raise ValueError("expected an address such as https://HOST/v1")
        if not info.data.get("planner_model"):
            raise ValueError(f"it needs a model's name in {PREFIX}PLANNER_MODEL")
        if info.data.get("planner_mcp"):
            raise ValueError(f"set either it or {PREFIX}PLANNER_MCP")
        return url

    @field_validator("heap_size", "index_memory")
    @classmethod
    def _size(cls, size: str | None) -> str | None:
        if size is None:
            return None
        match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) *([mg])(?:i?b)?", size.lower())
        megabytes = int(float(match[1]) * (1024 if match[2] == "g" else 1)) if match else 0
        if megabytes < _LEAST_MEGABYTES:
            raise ValueError(f"expected a size such as 4g, of at least {_LEAST_MEGABYTES}m")
        return f"{megabytes}m"

    @field_validator("dead_code_roots")
    @classmethod
    def _patterns(cls, listed: tuple[str, ...] | str) -> tuple[str, ...]:
        """A JSON list, or patterns between commas. An overload's id has commas of its own."""
        if isinstance(listed, str) and re.match(r'\[\s*["\]]', listed):
            listed = TypeAdapter(tuple[str, ...]).validate_json(listed)
        elif isinstance(listed, str):
            listed = tuple(re.split(r",(?![^(]*\))", listed))
        return tuple(filter(None, map(str.strip, listed)))

    @field_validator("*", mode="before")
    @classmethod
    def _blank_is_default(cls, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str):
            return value
        if not value.strip():
            raise PydanticUseDefault
        return value if info.field_name == "neo4j_password" else value.strip()


def load_settings(**overrides: Any) -> Settings:
    """The settings in force. An override of None counts as not given."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        problems = (
            f"{PREFIX}{str(problem['loc'][0]).upper()} is not valid: "
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        # The cause holds the rejected values, which may be secrets.
        raise RequestError(
            f"{'; '.join(problems)}. Settings come from flags, the environment and .env."
        ) from None


def without_secrets(values: Mapping[str, str]) -> dict[str, str]:
    """The settings among some unchecked values, by their variables' names, fit to be shown."""
    return {
        _variable(name): _shown(name, value.strip())
        for name, value in values.items()
        if name in Settings.model_fields
    }


def _shown(name: str, value: str) -> str:
    """Of an address or a command, it keeps the host or the program, which is what is trusted."""
    if not value:
        return value
    if name.endswith(("_uri", "_url", "_mirror")) or (name == "planner_mcp" and is_http(value)):
        # Clients disagree on which host an odd address names, so none is shown for it.
        parts = re.fullmatch(
            r"([\w+]+://)([^/?#\\]*@)?([\w.-]+|\[[\w:]+])(:\d+)?([/?#][^@]*)?", value
        )
        return (
            f"{parts[1]}{parts[3]}{parts[4] or ''}{'/...' * bool(parts[5])}" if parts else _HIDDEN
        )
    if name == "planner_mcp":
        program, *arguments = value.split()
        return _HIDDEN if "=" in program else program + " (arguments hidden)" * bool(arguments)
    return _HIDDEN if SecretStr in get_args(Settings.model_fields[name].annotation) else value


def is_http(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _is_url(text: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _warn_of_misspellings(names: Iterable[str]) -> None:
    """A misspelt URI would otherwise send the user to the local server without a word."""
    for name in names:
        if name not in Settings.model_fields and (
            advice := did_you_mean(name, Settings.model_fields, _variable, cutoff=80)
        ):
            logging.getLogger(__name__).warning("%r is not a setting.%s", _variable(name), advice)


def _variable(name: str) -> str:
    return PREFIX + name.upper()
