"""Edits of functions near channels resolve one file, and never leave a stale edge."""

import pytest
from edits import Edited

KENNEL = {
    "models.py": """\
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import Signal, receiver
fed = Signal()
class Dog(models.Model): ...
class Cat(models.Model): ...
@receiver(post_save, sender=Dog)
def tag(): ...
""",
    "desk.py": """\
import threading
from models import Cat, Dog, fed, tag
def admit(dog: Dog, cat: Cat, socket):
    print(dog, cat, socket, tag)
    cat.save()
    socket.send(1)
    return 1
""",
}


def with_line(line):
    return {"desk.py": KENNEL["desk.py"].replace("    return 1", f"    {line}\n    return 1")}


@pytest.mark.parametrize(
    "line",
    [
        "cat.save()",
        "threading.Thread(target=tag)",
        "dog.save()",
        "fed.send(dog)",
        "fed.connect(tag)",
    ],
)
def test_an_end_comes_and_goes(line):
    project = Edited(KENNEL)
    assert project.edit(with_line(line)) == project.edit(KENNEL) == {"desk.py"}
