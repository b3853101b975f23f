"""Edits of functions near channels resolve one file, and never leave a stale edge."""

from pathlib import Path

import pytest
from annotated import files_of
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


def test_a_stores_paths_follow_edits_of_its_modules():
    case = Path(__file__).with_name("cases") / "vuex.txt"
    project = Edited(files_of(case.read_text(encoding="utf-8")))
    for path, old, new in [
        ("src/store/basket.js", "const coupons = { namespaced: true,", "const coupons = {"),
        ("src/store/basket.js", "  reset(state)", "  clear(state)"),
        ("src/store/types.js", '"wipe"', '"reset"'),
        ("src/store/roots.js", "const start", "const begin"),
        ("src/store/roots.js", "export", "export function start() {}\nexport"),
        ("src/store/index.js", "{ cart,", "{ user: cart,"),
        ("src/store/basket.js", "  namespaced: true,\n", "  namespaced: false,\n"),
    ]:
        before = dict(project.rows)
        project.replace(path, old, new)
        assert project.rows != before, new
