"""How Go code reaches other services: by gRPC, and by topics and queues."""

from codehop_ingest.channels.rpc import Services
from codehop_ingest.channels.spec import (
    RECEIVER,
    RESULT,
    Attribute,
    Call,
    Holder,
    MadeWith,
    Readers,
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

_GENERATED = r"(\.pb\.go::|^[^:]*\.)"
"""In a generated file, or in a package that is not in the repository."""
GRPC = Services(
    clients=(rf"{_GENERATED}(New)?(?P<service>[A-Z]\w*)Client$",),
    bases=(rf"{_GENERATED}Unimplemented(?P<service>\w+)Server$",),
    registrars=(rf"{_GENERATED}Register(?P<service>\w+)Server$",),
    not_remote="Close",
)


def _in(packages: tuple[str, ...], *names: str) -> Call:
    return Call(*[f"github.com/{package}.{name}" for package in packages for name in names])


_KAFKA_GO, _SARAMA = ("segmentio/kafka-go",), ("IBM/sarama", "Shopify/sarama")
_CONFLUENT = ("confluentinc/confluent-kafka-go",)
_READING = ("ReadMessage", "FetchMessage", "Poll", "Messages")
_KAFKA = (
    publishes(
        _in(_KAFKA_GO, "WriteMessages"),
        named(
            "kafka",
            Attribute((slice(1, None),), "Topic"),
            Attribute(RECEIVER, "Topic"),
            Attribute(MadeWith(RECEIVER, (0,)), "Topic"),
        ),
    ),
    consumes(
        _in(_KAFKA_GO, "NewReader"),
        named("kafka", Attribute((0,), "Topic"), Attribute((0,), "GroupTopics")),
        Readers(RESULT, _READING),
    ),
    publishes(_in(_SARAMA, "ProducerMessage"), named("kafka", ("Topic",))),
    consumes(_in(_SARAMA, "ConsumePartition"), named("kafka", (0,)), Readers(RESULT, _READING)),
    consumes(_in(_SARAMA, "Consume"), named("kafka", (1,)), (2,), ("ConsumeClaim",)),
    publishes(
        _in(_CONFLUENT, "Produce"),
        named("kafka", Attribute(Attribute((0,), "TopicPartition"), "Topic")),
    ),
    consumes(
        _in(_CONFLUENT, "Subscribe", "SubscribeTopics"),
        named("kafka", (0,)),
        Readers(RECEIVER, _READING),
    ),
)

_AMQP = ("rabbitmq/amqp091-go", "streadway/amqp")


def _declared(position: int) -> MadeWith:
    """The name that a queue was declared with, where an argument is `queue.Name`."""
    return MadeWith(Holder((position,)), (0,))


_RABBITMQ = (
    publishes(_in(_AMQP, "Publish"), routed((0,), (1,), _declared(1))),
    publishes(_in(_AMQP, "PublishWithContext"), routed((1,), (2,), _declared(2))),
    consumes(_in(_AMQP, "Consume"), queue((0,), _declared(0))),
    consumes(_in(_AMQP, "ConsumeWithContext"), queue((1,), _declared(1))),
    forwards(_in(_AMQP, "QueueBind"), bound((2,), (1,)), queue((0,), _declared(0))),
)

_REDIS, _NATS = ("redis/go-redis", "go-redis/redis"), ("nats-io/nats.go",)
_REDIS_AND_NATS = (
    publishes(_in(_REDIS, "Publish"), named("redis", (-2,))),
    consumes(
        _in(_REDIS, "Subscribe"),
        named("redis", (slice(None),)),
        Readers(RESULT, ("Channel", "ReceiveMessage")),
    ),
    publishes(_in(_REDIS, "LPush", "RPush"), named("redis list", (1,))),
    consumes(_in(_REDIS, "BLPop", "BRPop", "LPop", "RPop"), named("redis list", (-1,))),
    publishes(_in(_NATS, "Publish", "Request"), named("nats", (0,))),
    consumes(_in(_NATS, "Subscribe"), named("nats", (0,)), (1,)),
    consumes(_in(_NATS, "QueueSubscribe"), named("nats", (0,)), (2,)),
    consumes(_in(_NATS, "SubscribeSync", "ChanSubscribe"), named("nats", (0,))),
)

_AWS, _PUBSUB = ("aws/aws-sdk-go", "aws/aws-sdk-go-v2"), "cloud.google.com/go/pubsub"
_SQS_QUEUE = located("sqs", ("QueueUrl",), MadeWith(("QueueUrl",), (0,)))
_MADE_AS = located("pubsub", MadeWith(RECEIVER, (0,)))
_CLOUD = (
    publishes(_in(_AWS, "SendMessageInput", "SendMessageBatchInput"), _SQS_QUEUE),
    consumes(_in(_AWS, "ReceiveMessageInput"), _SQS_QUEUE),
    publishes(Call(f"{_PUBSUB}.Publish"), _MADE_AS),
    consumes(Call(f"{_PUBSUB}.Receive"), _MADE_AS, (1,)),
    forwards(
        Call(f"{_PUBSUB}.CreateSubscription"),
        located("pubsub", MadeWith(Attribute((2,), "Topic"), (0,))),
        located("pubsub", (1,)),
    ),
)

TOPICS = (*_KAFKA, *_RABBITMQ, *_REDIS_AND_NATS, *_CLOUD)
