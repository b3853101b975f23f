"""What the names and constants in any language's code say about authentication."""

from __future__ import annotations

import re
from enum import IntEnum, IntFlag, auto
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_OPTION = re.compile(r"(?<![\w-])[A-Za-z][A-Za-z_-]{1,39}(?![\w-])")
_LONGEST = 60
"""A longer string is prose or a query."""


class Verdict(IntEnum):
    """Whether something authenticates a request or demands a permission."""

    NO = 0
    MAYBE = 1
    YES = 2


class Sign(IntFlag):
    """Something that code does."""

    NONE = 0
    CREDENTIALS = auto()
    """It reads credentials, or asks whether anyone is signed in."""
    USER = auto()
    UNAUTHORIZED = auto()
    FORBIDDEN = auto()
    STOPS = auto()
    """It may end a request in some other way."""
    PATH = auto()
    PUBLIC = auto()
    """It knows of requests that are exempt."""
    MARKS = auto()
    """It reads what a handler is marked with."""
    GUARD = auto()
    """It uses a declared guard."""
    CHECK = auto()
    """It calls something whose name says that it is a guard, or logs a failure to sign in."""
    BYPASS = auto()
    """It lets a request go on in several places, so perhaps one with no credentials."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PUBLIC = _set("""
    public anonymous allowanonymous exempt exempted whitelist whitelisted allowlist unless skipper
    unprotected unsecured noauth skipauth skipjwt bypass optional safemethods shouldnotfilter
    excluded excludes ignored openpaths openroutes allowedpaths allowedroutes guest guests
""")
_SIGNS = {
    Sign.CREDENTIALS: _set("""
        isauthenticated isanonymous authenticated authed isloggedin loggedin issignedin
        authorization bearer basicauth jwt apikey authtoken accesstoken getserversession
        sessionuser sessionuserid sessiongetuser getuserprincipal getauthentication verifytoken
    """),
    Sign.USER: _set("""
        user userid principal claims role roles permission permissions perm perms isadmin isstaff
        issuperuser token session
    """),
    Sign.UNAUTHORIZED: _set("""
        401 unauthorized unauthorised unauthenticated notauthenticated authenticationfailed
        redirecttologin challengeresult challengeasync
    """),
    Sign.FORBIDDEN: _set("403 forbidden forbid permissiondenied accessdenied"),
    Sign.STOPS: _set("redirect abort httpexception httperror senderror"),
    Sign.PATH: _set("""
        path pathname pathinfo originalurl endpoint requesturi servletpath urlname resolvermatch
        routerpath
    """),
    Sign.PUBLIC: _PUBLIC - {"anonymous"},
    Sign.MARKS: _set("reflector getmetadata viewfunctions getmethodannotation isannotationpresent"),
}
_DEMANDS = _set("""
    require requires required ensure verify check must need needs only assert guard validate has is
    restrict restricted enforce demand current
""")
_DEMANDED = _set("""
    auth authed authn authz authenticated authentication authorized authorization login logged
    loggedin signed signin user admin admins staff superuser owner member permission permissions
    perm perms role roles scope scopes token jwt apikey bearer credentials sudo
""")
_GUARDS = _set("""
    authenticate authenticated authorize authorise authorized protect protected secured withauth
    basicauth bearerauth jwtauth tokenauth keyauth
""")
_HINTS = _set("auth authn authz authentication authorization jwt acl rbac roles permission guard")
_OTHER_CHECKS = _set("csrf xsrf antiforgery cors captcha recaptcha turnstile useragent")
_OTHER_WORK = _set("""
    log logger logging error errors exception exceptions recover recovery throttle throttler rate
    limit limiter cache metrics tracing schema validator validation dto body swagger
""")
_SOFTENERS = _PUBLIC | _set(
    "maybe try ornone not no non skip if without load loader attach deserialize"
)
_OPT_OUTS = _set("public anonymous unprotected unsecured noauth skipauth skipjwt authexempt")
_OPT_OUTS |= _set("loginexempt nologin notrequired allowunauthorized allowunauthenticated allowany")
_RIGHTS = _set("role roles permission permissions scope scopes authorize authority secured guard")
_SECRETS = _set("secret key token jwt basic cookie session password signed hmac")
LOGGERS = _set("log logger logging slog console")
CONTINUATIONS = _set("next Next ServeHTTP doFilter get_response call_next")
_SIGN_IN = _set("login signin signup authenticate")


@lru_cache(maxsize=20_000)
def words_of(text: str) -> frozenset[str]:
    """Its words in lower case, and each run of two or three of them, joined."""
    words = [each.lower() for each in _WORD.findall(text)]
    return frozenset("".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3))


def signs_in(text: str) -> Sign:
    """What a name or a constant shows."""
    return _signs_in(text) if len(text) <= _LONGEST else Sign.NONE


@lru_cache(maxsize=20_000)
def _signs_in(text: str) -> Sign:
    words = words_of(text)
    return Sign(sum(sign for sign, known in _SIGNS.items() if words & known))


def by_name(name: str) -> Verdict:
    """What the name of something that runs for a route suggests."""
    words = words_of(name)
    # `isUserFollowing` asks about a user, and demands nothing.
    is_question = words & (_DEMANDS | _DEMANDED) == {"is", "user"} and len(_WORD.findall(name)) > 2
    is_guard = words & _GUARDS or (words & _DEMANDS and words & _DEMANDED and not is_question)
    if is_other_work(name):
        return Verdict.NO
    if is_guard and not is_softened(name):
        return Verdict.YES
    return Verdict.MAYBE if is_guard or words & _HINTS else Verdict.NO


def is_other_work(name: str) -> bool:
    """Whether a name says that any refusal has another reason than who is asking."""
    words = words_of(name)
    return bool(words & _OTHER_CHECKS or (words & _OTHER_WORK and not words & (_GUARDS | _HINTS)))


def takes_rights(name: str, is_own: bool) -> bool:
    """Whether a name says that its arguments are roles or switches, and no secrets."""
    words = words_of(name)
    return bool(words & _RIGHTS or (is_own and by_name(name) and not words & _SECRETS))


def options_in(text: str) -> list[str]:
    """The words in an argument such as `hasRole('ADMIN')`."""
    return _OPTION.findall(text) if len(text) <= _LONGEST else []


def is_adjective(name: str) -> bool:
    """Whether a name may describe the page as well as a guard of it."""
    return name.lower() in ("protected", "secured")


def is_softened(name: str) -> bool:
    return bool(words_of(name) & _SOFTENERS)


def is_opt_out(name: str) -> bool:
    return bool(words_of(name) & _OPT_OUTS)


def is_sign_in(path: str) -> bool:
    """Whether a route is one that must be open for anyone to sign in."""
    return path.rstrip("/").rpartition("/")[2].replace("-", "").replace("_", "") in _SIGN_IN
