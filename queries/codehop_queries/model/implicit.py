"""The values of a symbol's `implicit` property: why it may run with no visible call."""

from enum import StrEnum


class Implicit(StrEnum):
    ENTRY_POINT = "entry_point"
    PUBLIC_API = "public_api"
    SPECIAL = "special"
    CALLBACK = "callback"
    DOCUMENTED = "documented"
    REGISTERED = "registered"
    OUTSIDE_OVERRIDE = "outside_override"
    OUTSIDE_OBJECT = "outside_object"
    UNRESOLVED = "unresolved"
    SAME_NAME = "same_name"
    REFLECTION = "reflection"
    STRING = "string"
    TEXT_FILE = "text_file"
    UNREAD_FILE = "unread_file"
    IMPORTED = "imported"
    UNREAD_CODE = "unread_code"
    NAMED_IN_TESTS = "test_mention"


DOUBTS = {
    Implicit.DOCUMENTED: "the documentation names it",
    Implicit.REGISTERED: "a decorator, annotation or base class may register it",
    Implicit.OUTSIDE_OVERRIDE: "outside code may call it on its object",
    Implicit.OUTSIDE_OBJECT: "outside code has its object, and may be told its name",
    Implicit.UNRESOLVED: "an unresolved call, read or import has its name",
    Implicit.SAME_NAME: "its name is used on another type, for which it may stand in",
    Implicit.REFLECTION: "its module or object is searched by a computed name",
    Implicit.STRING: "a string names it, or may build its name",
    Implicit.TEXT_FILE: "a template or configuration file names it",
    Implicit.UNREAD_FILE: "a file that was skipped or has syntax errors names it",
    Implicit.IMPORTED: "a file imports it without using it",
    Implicit.UNREAD_CODE: "code that codehop passes over spells its name",
}
"""The reasons that show only that a symbol might be used, each with its meaning."""
