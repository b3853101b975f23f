"""Edits of functions near channels stay quick where they can, and never leave a stale edge."""

import pytest
from amending import Amendable

from codehop_queries.model.amendment import Unfit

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


@pytest.mark.parametrize("line", ["cat.save()", "socket.send(2)", "threading.Thread(target=tag)"])
def test_a_call_that_nothing_receives_or_that_names_what_runs_is_amended(line):
    project = Amendable(KENNEL)
    project.amend(with_line(line))
    assert project.differences_from_a_build() == []


@pytest.mark.parametrize("line", ["dog.save()", "fed.send(dog)", "fed.connect(tag)"])
def test_an_end_that_counts_is_neither_added_nor_removed_by_an_amendment(line):
    with pytest.raises(Unfit):
        Amendable(KENNEL).amend(with_line(line))
    with pytest.raises(Unfit):
        Amendable(KENNEL | with_line(line)).amend({"desk.py": KENNEL["desk.py"]})
