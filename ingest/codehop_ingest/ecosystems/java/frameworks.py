"""The frameworks and HTTP clients of Java. See `frameworks.spec` and `crossrepo.spec`."""

from codehop_ingest.crossrepo.spec import DeclaredClient, Sender, in_project, members
from codehop_ingest.frameworks.spec import ANY, VERBS, Effect, Framework

_SPRING = "org.springframework"
_PATH = (0, "value", "path")
SPRING = Framework(
    "spring",
    tuple(f"{_SPRING}.{name}" for name in ("web", "boot", "data", "context", "scheduling")),
    functions={
        f"{_SPRING}.web.RequestMapping": Effect(_PATH, ANY, ("method",)),
        **{f"{_SPRING}.web.{verb.title()}Mapping": Effect(_PATH, verb) for verb in VERBS[:5]},
    },
    controllers=(f"{_SPRING}.stereotype.Controller", f"{_SPRING}.web.RestController"),
    bases={
        f"{_SPRING}.web.{name}": "middleware"
        for name in ("HandlerInterceptor", "OncePerRequestFilter", "GenericFilterBean", "WebFilter")
    }
    | {f"{_SPRING}.boot.{name}Runner": "entry_point" for name in ("CommandLine", "Application")},
    decorators={
        f"{_SPRING}.web.ExceptionHandler": "error_handler",
        f"{_SPRING}.data.Document": "model",
        **{
            f"{_SPRING}.{name}": "entry_point"
            for name in ("Scheduled", "EventListener", "KafkaListener", "RabbitListener")
        },
    },
    type_arguments={f"{_SPRING}.data.Repository": "model"},
    hooks=("preHandle", "postHandle", "doFilter", "doFilterInternal", "filter", "run"),
)

JAKARTA = Framework(
    "jakarta",
    (),
    bases={f"{root}.servlet.Filter": "middleware" for root in ("jakarta", "javax")},
    decorators={
        f"{root}.persistence.{name}": "model"
        for root in ("jakarta", "javax")
        for name in ("Entity", "Embeddable", "MappedSuperclass")
    },
    hooks=("doFilter",),
)

_JAX_RS = ("jakarta.ws.rs", "javax.ws.rs")
JAX_RS = Framework(
    "jax-rs",
    _JAX_RS,
    functions={
        **{f"{root}.Path": Effect((0, "value"), ANY) for root in _JAX_RS},
        **{f"{root}.{verb}": Effect(method=verb) for root in _JAX_RS for verb in VERBS[:7]},
    },
    controllers=tuple(f"{root}.Path" for root in _JAX_RS),
    bases={
        f"{root}.{name}": role
        for root in _JAX_RS
        for name, role in (
            ("ContainerRequestFilter", "middleware"),
            ("ContainerResponseFilter", "middleware"),
            ("ExceptionMapper", "error_handler"),
        )
    },
    hooks=("filter", "toResponse"),
    trailing_slash=False,
)

FRAMEWORKS = (SPRING, JAX_RS, JAKARTA)

HTTP_CLIENTS = members(
    (f"{_SPRING}.web.client.RestTemplate",),
    getForObject=Sender(),
    getForEntity=Sender(),
    postForObject=Sender("POST"),
    postForEntity=Sender("POST"),
    put=Sender("PUT"),
    delete=Sender("DELETE"),
    exchange=Sender(methods=(1,)),
)
HTTP_CLIENTS |= {
    f"{_SPRING}.web.{client}{made}.{verb.lower()}.uri": Sender(verb)
    for client in ("client.RestClient", "reactive.function.client.WebClient")
    for made in ("", ".create", ".builder.build", ".Builder.build")
    for verb in VERBS[:7]
}
# What openapi-generator writes.
HTTP_CLIENTS |= in_project(
    invokeAPI=Sender(url=(0,), methods=(1,)), buildCall=Sender(url=(1,), methods=(2,))
)

_MAPPINGS = {
    f"{_SPRING}.web.RequestMapping": Sender(url=_PATH, methods=("method",)),
    **{f"{_SPRING}.web.{verb.title()}Mapping": Sender(verb, _PATH) for verb in VERBS[:5]},
}
_FEIGN_CLIENT = f"{_SPRING}.cloud.FeignClient"
_URL = (0, "value", "url")
DECLARED_CLIENTS = (
    DeclaredClient(
        _MAPPINGS,
        mark=(_FEIGN_CLIENT,),
        host=(0, "value", "name"),
        prefixes={_FEIGN_CLIENT: ("path",), f"{_SPRING}.web.RequestMapping": _PATH},
    ),
    DeclaredClient(
        {
            f"{_SPRING}.web.HttpExchange": Sender(url=_URL, methods=("method",)),
            **{f"{_SPRING}.web.{verb.title()}Exchange": Sender(verb, _URL) for verb in VERBS[:5]},
        },
        prefixes={f"{_SPRING}.web.HttpExchange": _URL},
    ),
    DeclaredClient(
        {
            "feign.RequestLine": Sender(url=_URL),
            "retrofit2.http.HTTP": Sender(url=("path",), methods=("method",)),
            **{f"retrofit2.http.{verb}": Sender(verb, _URL) for verb in VERBS[:7]},
        }
    ),
)
