"""How C# code reaches other services: by gRPC, and by topics and queues."""

from codehop_ingest.channels.rpc import Services
from codehop_ingest.channels.spec import RECEIVER, Attribute, MadeWith, Method, Readers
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

GRPC = Services(
    clients=(r"\b(?P<service>\w+)\.(?P=service)Client$",),
    bases=(r"\b(?P<service>\w+)\.(?P=service)Base$",),
    not_remote="WithHost",
)


def _with_async(*names: str) -> tuple[str, ...]:
    return (*names, *[f"{name}Async" for name in names])


def _of(types: tuple[str, ...], *names: str) -> Method:
    return Method(types, _with_async(*names))


_REDIS = (
    "ISubscriber",
    "IDatabase",
    "IConnectionMultiplexer.GetSubscriber",
    "ConnectionMultiplexer.GetSubscriber",
)
_CHANNEL = named("redis", (0, "channel"), MadeWith((0, "channel"), (0,)))
_NATS = ("NatsConnection", "INatsConnection", "NatsClient", "INatsClient")
_SQS = ("IAmazonSQS", "AmazonSQSClient")
_SQS_QUEUE = located("sqs", (0, "queueUrl"), Attribute((0,), "QueueUrl"))
TOPICS = (
    publishes(_of(_SQS, "SendMessage"), _SQS_QUEUE),
    consumes(_of(_SQS, "ReceiveMessage"), _SQS_QUEUE),
    publishes(_of(("IProducer", "ProducerBuilder.Build"), "Produce"), named("kafka", (0, "topic"))),
    consumes(
        Method(("IConsumer", "ConsumerBuilder.Build"), ("Subscribe",)),
        named("kafka", (0, "topic", "topics")),
        Readers(RECEIVER, ("Consume",)),
    ),
    publishes(_of((), "BasicPublish"), routed((0, "exchange"), (1, "routingKey"))),
    consumes(_of((), "BasicConsume"), queue((0, "queue"))),
    forwards(_of((), "QueueBind"), bound((1, "exchange"), (2, "routingKey")), queue((0, "queue"))),
    publishes(_of(_REDIS, "Publish"), _CHANNEL),
    consumes(_of(_REDIS, "Subscribe"), _CHANNEL, (1, "handler")),
    publishes(_of(_NATS, "Publish", "Request"), named("nats", (0, "subject"))),
    consumes(_of(_NATS, "Subscribe"), named("nats", (0, "subject"))),
)
