"""How TypeScript and JavaScript reach other services: by gRPC, and by topics and queues."""

from codehop_ingest.channels.rpc import Services, method_key
from codehop_ingest.channels.spec import (
    CLASS,
    DEFINITION,
    RECEIVER,
    RESULT,
    Attribute,
    Call,
    CalledWith,
    Decorator,
    Each,
    First,
    Holder,
    MadeWith,
    Method,
    Name,
    Readers,
    Receives,
    Text,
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
from codehop_ingest.fields.rows import dotted

_SERVICE = r"(?P<service>\w+)"
GRPC = Services(
    sign="grpc|(add|get)Service",
    clients=(
        rf"grpc[\w-]*\.(loadPackageDefinition|load)\b[\w.]*\.(?=[A-Z]){_SERVICE}$",
        rf"(_grpc_pb|_grpc_web_pb|[.-]grpc-client)[\w.]*(::|\.){_SERVICE}Client$",
        rf"::{_SERVICE}Client<@?grpc",
        rf"^getService\({_SERVICE}\)$",
    ),
    registrars=(rf"^addService\(.*\b{_SERVICE}(\.service|Service)\)$",),
    naming_calls=("addService", "getService"),
    not_remote="close|getChannel|waitForReady",
)

_NEST = "@nestjs/microservices"
_NEST_PATTERN: tuple[Value, ...] = ((0,), Attribute((0,), "cmd"))
_NESTJS = (
    Receives(
        "rpc",
        Decorator(f"{_NEST}.GrpcMethod", f"{_NEST}.GrpcStreamMethod", f"{_NEST}.GrpcStreamCall"),
        (
            First(Text((0,), method_key), Name(CLASS, method_key)),
            First(Text((1,), method_key), Name(DEFINITION, method_key)),
        ),
    ),
    # The transport is chosen in settings, so a pattern may be a topic of any of these.
    publishes(
        Call(f"{_NEST}.send", f"{_NEST}.emit"),
        named(Each("nest", "kafka", "nats", "redis"), *_NEST_PATTERN),
    ),
    consumes(
        Decorator(f"{_NEST}.MessagePattern", f"{_NEST}.EventPattern"),
        named(Each("nest", "kafka", "nats", "redis"), *_NEST_PATTERN),
        DEFINITION,
    ),
)

_RUN = CalledWith(RECEIVER, ("run",), (0,))
_SUBSCRIBED = named("kafka", Attribute((0,), "topic"), Attribute((0,), "topics"))
_KAFKA = (
    publishes(Call("kafkajs.send"), named("kafka", Attribute((0,), "topic"))),
    consumes(Call("kafkajs.subscribe"), _SUBSCRIBED, Attribute(_RUN, "eachMessage")),
    consumes(Call("kafkajs.subscribe"), _SUBSCRIBED, Attribute(_RUN, "eachBatch")),
)


def _amqp(name: str) -> Call:
    return Call(f"amqplib.{name}", f"amqp-connection-manager.{name}")


_QUEUE = queue((0,), MadeWith(Holder((0,)), (0,)))
_RABBITMQ = (
    publishes(Method((), ("sendToQueue",)), _QUEUE),
    publishes(_amqp("publish"), routed((0,), (1,))),
    consumes(_amqp("consume"), _QUEUE, (1,)),
    forwards(Method((), ("bindQueue",)), bound((1,), (2,)), _QUEUE),
)

_REDIS_AND_NATS = (
    publishes(Call("redis.publish", "ioredis.publish"), named("redis", (0,))),
    consumes(Call("redis.subscribe"), named("redis", (0,)), (1,)),
    consumes(
        Call("redis.subscribe", "ioredis.subscribe"),
        named("redis", (slice(None),)),
        CalledWith(RECEIVER, ("on",), (1,), first="message"),
    ),
    publishes(
        Call("redis.lPush", "redis.rPush", "ioredis.lpush", "ioredis.rpush"),
        named("redis list", (0,)),
    ),
    consumes(
        Call(
            *dotted("redis", "blPop brPop lPop rPop"), *dotted("ioredis", "blpop brpop lpop rpop")
        ),
        named("redis list", (0,)),
    ),
    publishes(Call("nats.publish", "nats.request"), named("nats", (0,))),
    consumes(Call("nats.subscribe"), named("nats", (0,)), Readers(RESULT, ())),
)

_SQS, _PUBSUB = "@aws-sdk/client-sqs", "@google-cloud/pubsub"
_SQS_QUEUE = located("sqs", Attribute((0,), "QueueUrl"), Attribute((0,), "queueUrl"))
_MADE_AS = located("pubsub", MadeWith(RECEIVER, (0,)))
_CLOUD = (
    publishes(
        Call(
            f"{_SQS}.SendMessageCommand",
            f"{_SQS}.SendMessageBatchCommand",
            f"{_SQS}.sendMessage",
            "aws-sdk.sendMessage",
        ),
        _SQS_QUEUE,
    ),
    consumes(
        Call(f"{_SQS}.ReceiveMessageCommand", f"{_SQS}.receiveMessage", "aws-sdk.receiveMessage"),
        _SQS_QUEUE,
    ),
    consumes(Call("sqs-consumer.create"), _SQS_QUEUE, Attribute((0,), "handleMessage")),
    publishes(
        Call(f"{_PUBSUB}.publish", f"{_PUBSUB}.publishMessage", f"{_PUBSUB}.publishJSON"), _MADE_AS
    ),
    consumes(
        Call(f"{_PUBSUB}.subscription"),
        located("pubsub", (0,)),
        CalledWith(RESULT, ("on",), (1,), first="message"),
    ),
    forwards(
        Call(f"{_PUBSUB}.subscription", f"{_PUBSUB}.createSubscription"),
        _MADE_AS,
        located("pubsub", (0,)),
    ),
    consumes(Call("firebase-functions.onMessagePublished"), located("pubsub", (0,)), (1,)),
)

TOPICS = (*_NESTJS, *_KAFKA, *_RABBITMQ, *_REDIS_AND_NATS, *_CLOUD)
