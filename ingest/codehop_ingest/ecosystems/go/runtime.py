"""What Go and its libraries run with no visible call, for `impact` and `dead_code`."""

from codehop_ingest.ecosystems.go.runners import TESTING
from codehop_ingest.ecosystems.go.unread import UNREAD_FRAMEWORKS
from codehop_queries.model.runtime import RuntimeModel
from codehop_queries.model.schema import TEMPLATE

RUNTIME = RuntimeModel(
    testing=TESTING,
    launchers=r"os.exec\.Command\w*|os\.StartProcess",
    unread_frameworks=UNREAD_FRAMEWORKS,
    embed_directive="//go:embed",
    long_quotes=("`",),
    shares_names_with=("go", TEMPLATE),
    public_api="the exported names outside package main and internal folders",
    loads_whole_folders=True,
    run_on_load="init",
    test_clients=r"httptest\.New\w*(Request|Server)|net/http\.NewRequest",
    protocol_methods=r"(Go)?String|Format|Error|Unwrap|Is|As|(Unm|M)arshal\w+|Gob\w+|Scan"
    "|(Log)?Value|Len|Less|Swap|ServeHTTP|RoundTrip|Read(At|From)?|Write(At|To|Header)?"
    "|Close|Flush|Seek",
    is_structurally_typed=True,
    has_zero_values=True,
    calls_interfaces_as_callbacks=True,
    auto_numbered="const [^=]*",
    starts_numbering=lambda constant: True,  # Even `_` does, which is no symbol.
)
