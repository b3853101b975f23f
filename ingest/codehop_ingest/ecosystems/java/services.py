"""How Java code reaches other services: by gRPC, and by topics and queues."""

from codehop_ingest.channels.rpc import Services
from codehop_ingest.channels.spec import (
    DEFINITION,
    RECEIVER,
    Annotated,
    Call,
    Decorator,
    MadeWith,
    Readers,
    Row,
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

_GENERATED = r"\b(?P<service>\w+)Grpc\."
GRPC = Services(
    sign="Grpc",
    clients=(rf"{_GENERATED}\w+Stub(\.with[A-Z]\w*)*$",),
    bases=(rf"{_GENERATED}(\w+ImplBase|AsyncService)$",),
    not_remote=r"with[A-Z]\w*|getChannel|getCallOptions",
)

_SPRING = "org.springframework"
_KAFKA: tuple[Row, ...] = (
    publishes(Call(f"{_SPRING}.kafka.send"), named("kafka", (0,))),
    publishes(Call("org.apache.kafka.ProducerRecord"), named("kafka", (0,))),
    *(
        consumes(Decorator(f"{_SPRING}.kafka.KafkaListener"), named("kafka", ("topics",)), runs)
        for runs in (DEFINITION, Annotated(f"{_SPRING}.kafka.KafkaHandler"))
    ),
    consumes(
        Call("org.apache.kafka.subscribe"),
        named("kafka", (0,), MadeWith((0,), (slice(None),))),
        Readers(RECEIVER, ("poll",)),
    ),
)

_AMQP = f"{_SPRING}.amqp"
_SENDING = Call(f"{_AMQP}.convertAndSend", f"{_AMQP}.convertSendAndReceive", f"{_AMQP}.send")
_BINDING = ("bindings",)
_LISTENED = (
    queue(("queues",), MadeWith(("queuesToDeclare",), (0, "value", "name"))),
    bound(
        MadeWith(MadeWith(_BINDING, ("exchange",)), (0, "value", "name")),
        MadeWith(_BINDING, ("key",)),
    ),
)
_RABBITMQ: tuple[Row, ...] = (
    publishes(_SENDING, queue((0,))),
    publishes(_SENDING, routed((0,), (1,), to_queue=True)),
    *(
        consumes(Decorator(f"{_AMQP}.RabbitListener"), key, runs)
        for key in _LISTENED
        for runs in (DEFINITION, Annotated(f"{_AMQP}.RabbitHandler"))
    ),
    publishes(Call("com.rabbitmq.basicPublish"), routed((0,), (1,))),
    consumes(Call("com.rabbitmq.basicConsume"), queue((0,)), (slice(1, 3),), ("handleDelivery",)),
    forwards(Call("com.rabbitmq.queueBind"), bound((1,), (2,)), queue((0,))),
)

_DESTINATION = named("jms", MadeWith(MadeWith(RECEIVER, (0,)), (0,)))
"""The name in `session.createProducer(session.createQueue(name))`."""
_JMS = (
    publishes(Call("javax.jms.send", "jakarta.jms.send"), _DESTINATION),
    consumes(Call("javax.jms.receive", "jakarta.jms.receive"), _DESTINATION),
    consumes(
        Call("javax.jms.setMessageListener", "jakarta.jms.setMessageListener"),
        _DESTINATION,
        (0,),
        ("onMessage",),
    ),
    publishes(Call(f"{_SPRING}.jms.convertAndSend", f"{_SPRING}.jms.send"), named("jms", (0,))),
    consumes(Decorator(f"{_SPRING}.jms.JmsListener"), named("jms", ("destination",)), DEFINITION),
)

_REDIS = f"{_SPRING}.data.redis"
_REDIS_AND_NATS = (
    publishes(
        Call(f"{_REDIS}.convertAndSend", "redis.clients.jedis.publish"), named("redis", (0,))
    ),
    consumes(
        Call(f"{_REDIS}.addMessageListener"),
        named("redis", MadeWith((1,), (0,))),
        (0,),
        ("onMessage",),
    ),
    consumes(
        Call("redis.clients.jedis.subscribe"),
        named("redis", (slice(1, None),)),
        (0,),
        ("onMessage",),
    ),
    publishes(Call("io.nats.publish", "io.nats.request"), named("nats", (0,))),
    consumes(Call("io.nats.subscribe"), named("nats", (0,)), (-1,), ("onMessage",)),
)

_SQS, _PUBSUB = "software.amazon.awssdk.services.sqs.model", "com.google.cloud.spring.pubsub"
_RESOURCE = located("pubsub", (0,), MadeWith((0,), (1,)))
_CLOUD = (
    publishes(Call("com.google.cloud.pubsub.v1.Publisher.newBuilder"), _RESOURCE),
    consumes(
        Call("com.google.cloud.pubsub.v1.Subscriber.newBuilder"),
        _RESOURCE,
        (1,),
        ("receiveMessage",),
    ),
    publishes(
        Call(f"{_SQS}.SendMessageRequest.queueUrl", "io.awspring.cloud.sqs.send"),
        located("sqs", (0,)),
    ),
    consumes(Call(f"{_SQS}.ReceiveMessageRequest.queueUrl"), located("sqs", (0,))),
    consumes(
        Decorator("io.awspring.cloud.SqsListener"),
        located("sqs", (0, "value", "queueNames")),
        DEFINITION,
    ),
    publishes(Call(f"{_PUBSUB}.publish"), located("pubsub", (0,))),
    consumes(Call(f"{_PUBSUB}.subscribe"), located("pubsub", (0,)), (1,)),
)

TOPICS: tuple[Row, ...] = (*_KAFKA, *_RABBITMQ, *_JMS, *_REDIS_AND_NATS, *_CLOUD)
