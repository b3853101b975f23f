"""What runs around Python's handlers, and what authenticates. See `frameworks.guards.spec`."""

from codehop_ingest.frameworks.guards.spec import (
    Guarding,
    Hook,
    Permissions,
    Pipeline,
    Setting,
    within,
)

_AUTH = "django.contrib.auth"
_LOGIN_MIDDLEWARE = (f"{_AUTH}.LoginRequiredMiddleware", "login_required.LoginRequiredMiddleware")
_REST_VIEWS = within(
    "rest_framework",
    """APIView GenericAPIView ViewSet GenericViewSet ModelViewSet ReadOnlyModelViewSet api_view
    CreateAPIView ListAPIView RetrieveAPIView DestroyAPIView UpdateAPIView ListCreateAPIView
    RetrieveUpdateAPIView RetrieveDestroyAPIView RetrieveUpdateDestroyAPIView""",
)
_SIGN_IN_VIEWS = within(
    _AUTH,
    """login_not_required LoginView PasswordResetView PasswordResetDoneView
    PasswordResetConfirmView PasswordResetCompleteView""",
)
_AFTERWARDS = ("after_app_request", "teardown_app_request")

GUARDING = Guarding(
    guards=(
        *_LOGIN_MIDDLEWARE,
        *within(
            _AUTH,
            """login_required permission_required LoginRequiredMixin PermissionRequiredMixin
            PasswordChangeView PasswordChangeDoneView""",
        ),
        *within("django.contrib.admin", "staff_member_required"),
        *within("braces", "LoginRequiredMixin StaffuserRequiredMixin SuperuserRequiredMixin"),
        *within("guardian", "permission_required permission_required_or_403"),
        *within("oauth2_provider", "protected_resource TokenHasScope TokenHasReadWriteScope"),
        *within(
            "rest_framework",
            "IsAuthenticated IsAdminUser DjangoModelPermissions DjangoObjectPermissions",
        ),
        *within("rest_framework_api_key", "HasAPIKey"),
        *within("flask_login", "login_required fresh_login_required"),
        *within("flask_jwt_extended", "jwt_required fresh_jwt_required verify_jwt_in_request"),
        *within(
            "flask_security",
            """login_required auth_required auth_token_required http_auth_required roles_required
            roles_accepted permissions_required permissions_accepted""",
        ),
        *within("flask_httpauth", "login_required"),
        *within("flask_principal", "require"),
        *within(
            "fastapi",
            """OAuth2 OAuth2PasswordBearer OAuth2AuthorizationCodeBearer OpenIdConnect HTTPBasic
            HTTPBearer HTTPDigest APIKeyHeader APIKeyQuery APIKeyCookie""",
        ),
        *within("fastapi_users", "current_user"),
        *within("starlette", "requires"),
    ),
    unsure=(*within(_AUTH, "user_passes_test UserPassesTestMixin"), "django.contrib.admin.urls"),
    for_writes=within(
        "rest_framework", "IsAuthenticatedOrReadOnly DjangoModelPermissionsOrAnonReadOnly"
    ),
    neutral=(
        *within(
            _AUTH,
            """AuthenticationMiddleware RemoteUserMiddleware PersistentRemoteUserMiddleware
            LogoutView AccessMixin""",
        ),
        *within("rest_framework", "AllowAny BasePermission permission_classes"),
        *within("rest_framework", "authentication_classes obtain_auth_token ObtainAuthToken"),
        *within("fastapi", "OAuth2PasswordRequestForm OAuth2PasswordRequestFormStrict"),
        *within("starlette", "AuthenticationMiddleware"),
        *within("django_otp", "OTPMiddleware"),
    ),
    lenient=("auto_error=false", "optional=true"),
    opt_outs=dict.fromkeys((*_SIGN_IN_VIEWS, *_REST_VIEWS), _LOGIN_MIDDLEWARE),
    deciders=("has_permission", "test_func"),
    hooks=("dispatch", "dispatch_request", "initial", "test_func"),
    afterwards=(*_AFTERWARDS, "after_request", "teardown_request", "teardown_appcontext"),
    adapters=("django.utils.method_decorator",),
    attributes=("decorators", "method_decorators"),
    permissions=Permissions(
        "permission_classes",
        _REST_VIEWS,
        Setting("REST_FRAMEWORK", "DEFAULT_PERMISSION_CLASSES"),
        "get_permissions",
    ),
    pipelines=(
        Pipeline(("django",), Setting("MIDDLEWARE")),
        *(Pipeline(("flask",), Hook(name)) for name in ("before_app_request", *_AFTERWARDS)),
    ),
)
