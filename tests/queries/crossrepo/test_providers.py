"""Which projects a change can concern. That bounds the work of linking, and needs no database."""

from codehop_queries.crossrepo.providers import InterfaceKeys, ProviderIndex

# What each exports, and what it imports.
KEYS = {
    "core": (["python:core"], []),
    "client": (["python:client"], ["python:core", "host:orders"]),
    "shop": (["host:shop"], ["python:client"]),
    "orders": (["host:orders"], ["topic:paid", "python:core"]),
    "mailer": (["topic:paid"], []),
    "web": ([], ["host:shop"]),
}
INDEX = ProviderIndex(
    InterfaceKeys(name, *keys, [], False, False, [], [], True, None) for name, keys in KEYS.items()
)


def test_only_packages_are_followed_past_the_first_project():
    assert INDEX.providers("shop") == {"client", "core"}
    assert INDEX.providers("client") == {"core", "orders"}
    assert INDEX.libraries("client") == {"core"}
    assert INDEX.providers("web") == {"shop"}


def test_a_project_is_a_consumer_of_just_its_providers():
    provided = {(name, provider) for name in KEYS for provider in INDEX.providers(name)}
    assert provided == {(consumer, name) for name in KEYS for consumer in INDEX.consumers(name)}
