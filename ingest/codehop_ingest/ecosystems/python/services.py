"""How Python code reaches other services: by gRPC, and by topics and queues."""

from codehop_ingest.channels.rpc import Services
from codehop_ingest.channels.spec import (
    DEFINITION,
    RECEIVER,
    RESULT,
    Call,
    Decorator,
    MadeWith,
    Method,
    Readers,
    Value,
)
from codehop_ingest.channels.topics import (
    bound,
    consumes,
    forwards,
    located,
    named,
    publishes,
    queue,
    routed,
)
from codehop_ingest.frameworks.spec import ALL

_GENERATED = r"_grpc(\.pyi?::|\.)"
GRPC = Services(
    sign="_grpc",
    clients=(rf"{_GENERATED}(?P<service>\w+)Stub$",),
    bases=(rf"{_GENERATED}(?P<service>\w+)(Servicer|Base)$",),
    registrars=(rf"{_GENERATED}add_(?P<service>\w+)Servicer_to_server$",),
    server=(0, "servicer"),
    variants=("future", "with_call"),
)

_POLLING = ("poll", "consume", "getone", "getmany", "listen", "get_message")
_KAFKA = (
    publishes(
        Call("kafka.send", "aiokafka.send", "aiokafka.send_and_wait", "confluent_kafka.produce"),
        named("kafka", (0, "topic")),
    ),
    consumes(
        Call("kafka.KafkaConsumer", "aiokafka.AIOKafkaConsumer"),
        named("kafka", (ALL,)),
        Readers(RESULT, _POLLING),
    ),
    consumes(
        Call("kafka.subscribe", "aiokafka.subscribe", "confluent_kafka.subscribe"),
        named("kafka", (0, "topics")),
        Readers(RECEIVER, _POLLING),
    ),
    consumes(Decorator("faststream.kafka.subscriber"), named("kafka", (ALL,)), DEFINITION),
    publishes(Call("faststream.kafka.publish"), named("kafka", (1, "topic"))),
)

# pika often hands its channel to a callback, where it has no type, and no one else has these names.
_DECLARED = MadeWith(RECEIVER, (0, "name"))
_RABBITMQ = (
    publishes(Method((), ("basic_publish",)), routed((0, "exchange"), (1, "routing_key"))),
    consumes(Method((), ("basic_consume",)), queue((0, "queue")), (1, "on_message_callback")),
    consumes(Call("pika.consume", "pika.basic_get"), queue((0, "queue"))),
    forwards(
        Method((), ("queue_bind",)), bound((1, "exchange"), (2, "routing_key")), queue((0, "queue"))
    ),
    publishes(Call("aio_pika.publish"), routed(_DECLARED, (1, "routing_key"))),
    consumes(Call("aio_pika.consume"), queue(_DECLARED), (0, "callback")),
    consumes(Call("aio_pika.iterator"), queue(_DECLARED)),
    forwards(
        Call("aio_pika.bind"),
        bound(MadeWith((0, "exchange"), (0, "name")), (1, "routing_key")),
        queue(_DECLARED),
    ),
    consumes(Decorator("faststream.rabbit.subscriber"), queue((0, "queue")), DEFINITION),
    publishes(Call("faststream.rabbit.publish"), queue((1, "queue"))),
)


def _redis(*names: str) -> Call:
    return Call(*[f"{package}.{name}" for package in ("redis", "aioredis") for name in names])


_REDIS_AND_NATS = (
    publishes(_redis("publish"), named("redis", (0, "channel"))),
    consumes(
        _redis("subscribe"),
        named("redis", (ALL,)),
        Readers(RECEIVER, _POLLING),
    ),
    publishes(_redis("lpush", "rpush"), named("redis list", (0, "name"))),
    consumes(_redis("blpop", "brpop", "lpop", "rpop"), named("redis list", (0, "keys", "name"))),
    publishes(Call("nats.publish", "nats.request"), named("nats", (0, "subject"))),
    consumes(Call("nats.subscribe"), named("nats", (0, "subject")), (2, "cb")),
    consumes(
        Call("nats.pull_subscribe"), named("nats", (0, "subject")), Readers(RESULT, ("fetch",))
    ),
)


def _aws(*names: str) -> Call:
    return Call(*[f"{package}.{name}" for package in ("boto3", "aioboto3") for name in names])


_SQS_QUEUE = located(
    "sqs",
    ("QueueUrl",),
    MadeWith(("QueueUrl",), ("QueueName",)),
    MadeWith(RECEIVER, (0, "QueueName", "url")),
)


def _resource(*argument: int | str) -> tuple[Value, Value]:
    """A path of Pub/Sub's, which is written out or made by `topic_path` or the like."""
    return argument, MadeWith(argument, (1, "topic", "subscription"))


_CLOUD = (
    publishes(_aws("send_message", "send_message_batch", "send_messages"), _SQS_QUEUE),
    consumes(_aws("receive_message", "receive_messages"), _SQS_QUEUE),
    publishes(Call("google.cloud.publish"), located("pubsub", *_resource(0, "topic"))),
    consumes(
        Call("google.cloud.subscribe"),
        located("pubsub", *_resource(0, "subscription")),
        (1, "callback"),
    ),
    forwards(
        Call("google.cloud.create_subscription"),
        located("pubsub", *_resource("topic")),
        located("pubsub", *_resource("name")),
    ),
)

TOPICS = (*_KAFKA, *_RABBITMQ, *_REDIS_AND_NATS, *_CLOUD)
