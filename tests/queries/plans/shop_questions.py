"""Questions about the sample shop, each with the sets of names that it must find."""
# ruff: noqa: E501

PAYING = {"pay_order", "reverse", "finish_basket"}
PAYMENT = [
    PAYING,
    {"Order", "Payment", "Refund"},
    {"test_total", "test_settling", "test_giving_back"},
]
CONNECTIONS = [
    {"local_store", "warehouse"},
    {"daily_sales", "stock_levels", "export"},
    {"#41", "#47"},
]
AUTHENTICATION = [
    {"PasswordAuthentication", "TokenLogin", "OneTimeToken"},
    {"audited", "rate_limited"},
    {"test_marks_the_class", "test_keeps_the_rate"},
]
LOGGING = [{"trace_request", "count_response"}, {"not_found", "crashed"}]

# The first of each list is the question, and the rest reword it.
WORDINGS = [
    (PAYMENT, """
    Find all models used by endpoints that process payment, then show tests covering those models.
    Which models do the payment endpoints use, and which tests cover them?
    List the endpoints that handle payments, the models they use, and the tests for those models
    tests that cover the models used by payment endpoints
    What tests exercise the data models that payment-related API endpoints depend on?
    For endpoints dealing with payments, show their models; then their tests.
    Show me every model referenced by handlers that take payment, and then the test cases exercising them
    payment endpoints -> models they use -> tests
    Get the ORM models behind the payment views and the unit tests that test these.
    Start with endpoints about payment. Which models are used by them? What are those covered by?
    I need the tests of the models which are accessed by endpoints processing payments
    """),
    (CONNECTIONS, """
    Surface functions that open database connections, then all places that call those functions, and list recent PRs touching those callers.
    Which functions open a database connection, who calls them, and which recent pull requests changed those callers?
    recent PRs that touched the callers of functions that open DB connections
    Find functions that connect to the database, then their callers, then the latest PRs modifying them
    Show functions opening database connections; where are they called; what recent PRs touch those places?
    List code that establishes a database connection, its call sites, and recent pull requests for those call sites
    What recent merge requests changed code that invokes functions which create database connections?
    Find helpers that open db connections, then everything that invokes them, then PRs that recently modified those.
    functions that open SQL connections, callers, recent PRs
    What opens database connections? Who calls it? Which PRs touched those callers lately?
    Get the functions which open connections to the database and their callers, plus the recent PRs they were changed in
    """),
    (AUTHENTICATION, """
    Find classes implementing Authentication, then find all decorators applied to them, then list test functions that test those decorators.
    Which classes implement Authentication, what decorators do they have, and which tests cover those decorators?
    tests for the decorators on classes that implement Authentication
    List the subclasses of Authentication, their decorators, and the tests of those decorators
    Show implementations of the Authentication interface; then the decorators they are decorated with; then tests exercising them
    What tests cover decorators that are applied to classes extending Authentication?
    Find all classes that inherit from Authentication, then the decorators used on them, then their tests
    classes derived from `Authentication`, then what decorates them, then test cases for those
    Get Authentication's subclasses, the annotations on those classes, and the unit tests that exercise these annotations
    Who implements authentication? Which decorators wrap them? Which tests test those?
    Show the tests covering the decorators used by Authentication implementations
    """),
    (LOGGING, """
    Show middleware functions that call logging, then show all error handlers that call those middleware functions.
    Which middleware calls logging, and which error handlers call it?
    error handlers that call middleware that logs
    Find middleware that uses the logger, then the exception handlers invoking them
    List middleware functions which write logs; then list the error handlers that call these
    What error handlers invoke middleware functions calling the logging module?
    Show middlewares that log, and the error handlers they are called by
    Find the middleware that does logging, then any error handlers calling that middleware
    middleware using logging -> error handlers that call them
    Which error handlers make calls to middleware that emits log messages?
    Get all middleware that calls into logging and all exception handlers which invoke those functions
    """),
]  # fmt: skip

OTHER_SUBJECTS = {
    "Find all models used by endpoints that process shipping, then show tests covering those "
    "models.": [{"ship_order"}, {"Shipment"}, {"test_dispatch"}],
    "Find all models used by endpoints about products, then show tests covering those models.": [
        {"list_products"},
        {"Product"},
        {"test_label"},
    ],
    "Find all models used by endpoints that handle authentication, then show tests covering "
    "those models.": [{"login"}, {"Customer"}, {"test_greeting"}],
    "Surface functions that send email, then all places that call those functions, and list "
    "recent PRs touching those callers.": [
        {"send_receipt"},
        {"finish_basket", "alert_owner"},
        {"#46"},
    ],
    "Surface functions that open socket connections, then all places that call those functions, "
    "and list recent PRs touching those callers.": [
        {"open_printer_connection"},
        {"print_labels"},
        set(),
    ],
    "Find classes implementing Carrier, then find all decorators applied to them, then list test "
    "functions that test those decorators.": [
        {"Drone", "Van"},
        {"experimental"},
        {"test_experimental"},
    ],
    "Find classes implementing Exception, then find all decorators applied to them.": [
        {"AuthenticationError"},
        set(),
    ],
    "Show middleware functions that call log_in_guest, then show all error handlers that call "
    "those middleware functions.": [{"require_login"}, {"unauthorized"}],
    "Show middleware functions that call send_receipt, then show all error handlers that call "
    "those middleware functions.": [{"alert_owner"}, {"crashed"}],
    "Show error handlers that call logging": [{"bad_request"}],
}
