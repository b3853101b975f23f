"""The two kinds of failure that a caller must tell apart."""


class CodehopError(Exception):
    """Something failed. The message names the cause and the way out."""


class RequestError(CodehopError):
    """The request itself is wrong, so repeating it unchanged cannot succeed."""
