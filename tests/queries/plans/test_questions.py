"""Guards, effects, negation and chains, on a small Django site in a real graph."""

import uuid

import pytest
from folders import write

from codehop import CodeGraph

SITE = {
    "library/__init__.py": "",
    "library/models.py": """
from django.db import models

class Book(models.Model):
    title = models.CharField()

class Stamped:
    pass

class Loan(Stamped, models.Model):
    book = models.ForeignKey(Book)
""",
    "library/jobs.py": """
from celery import shared_task
from django.core.mail import send_mail

@shared_task
def announce():
    tell()

def tell():
    send_mail("New", "A book", None, [])

def forgotten():
    pass
""",
    "library/views.py": """
from django.contrib.auth.decorators import login_required, permission_required
from django.shortcuts import render
from library import jobs
from library.models import Book

def shelf(request):
    return render(request, "shelf.html", {"books": Book.objects.all()})

@login_required
def add(request):
    Book.objects.create(title="New")
    jobs.announce.delay()

@login_required
@permission_required("librarian")
def drop(request, number):
    Book.objects.filter(pk=number).delete()

def relay(request):
    globals()["courier"].tell()
""",
    "library/urls.py": """
from django.urls import path
from library import views

urlpatterns = [
    path("", views.shelf),
    path("books/new/", views.add),
    path("books/<int:number>/drop/", views.drop),
    path("relay/", views.relay),
]
""",
    "library/templates/shelf.html": "{% for book in books %}{{ book }}{% endfor %}",
}


@pytest.fixture(scope="module")
def ask(settings, tmp_path_factory):
    name, root = f"site-{uuid.uuid4().hex[:12]}", tmp_path_factory.mktemp("site")
    write(root, SITE)
    with CodeGraph(settings) as graph:
        graph.index(root, name)
        yield lambda question=None, **rest: graph.intelligent_code_search(question, name, **rest)
        graph.remove(name)


def names(rows):
    return [row["name"] for row in rows if row.get("final", True)]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which views are missing login_required?", "shelf relay"),
        ("endpoints decorated with @login_required", "add drop"),
        ("Which endpoints can be called without logging in?", "shelf relay"),
        ("What runs for /books/new/?", "login_required"),
        ("Which views send an email?", "add"),
        ("Which functions send email?", "tell"),
        ("Which views delete a book?", "drop"),
        ("Which views create or delete books?", "add drop"),
        ("Which views never write to the database?", "shelf relay"),
        ("Which views need the librarian permission?", "drop"),
        ("Which views lack permission_required('librarian')?", "shelf add relay"),
        ("Which classes extend django.db.models.Model?", "Book Loan"),
        ("Which functions in jobs.py send email?", "tell announce"),
        ("Which views under /books are missing login_required?", ""),
        ("Who writes the title field of Book?", "add"),
        ("Which views can end up changing a book's title?", "add"),
        ("Which models have a foreign key to Book?", "Loan"),
        ("Which models don't have a title field?", "Loan"),
        ("Which models do not use Stamped?", "Book"),
        ("Show me everything protected by login_required", "add drop"),
        ("Which views don't require a valid token?", "shelf relay"),
        ("If I break tell, which endpoints stop working?", "add"),
        ("Which views render shelf.html?", "shelf"),
        ("Which tasks does `add` enqueue?", "announce"),
        ("What handles https://example.com/books/7/drop/?next=1", "drop"),
        ("What handles DELETE /books/:id/drop", "drop"),
        ("Which functions in jobs.py are never called?", "forgotten"),
    ],
)
def test_a_question_is_answered_exactly(ask, question, expected):
    answer = ask(question)
    assert (answer["fallback"], set(names(answer["results"]))) == (None, set(expected.split()))


def test_a_negation_keeps_what_is_unknown_apart_and_shows_what_it_took_away(ask):
    answer = ask("Which views never send email?")
    assert "cannot tell for 1" in answer["fallback"]["reason"]
    (step,) = answer["steps"]
    listed = [names(step[key]) for key in ("results", "excluded", "unknown")]
    assert listed == [["shelf", "drop"], ["add"], ["relay"]]


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("Which views lack staff_required?", "staff_required"),
        ("Which views lack permission_required('porter')?", "permission_required('porter')"),
        ("Which views never run a subprocess?", "run a subprocess"),
        ("Which billing views don't call tell?", "billing"),
        ("Which views in nowhere.py call tell?", "nowhere.py"),
        ("Which views paginate their output?", "paginate their output"),
    ],
)
def test_words_that_stand_for_nothing_give_no_answer(ask, question, unread):
    answer = ask(question)
    assert (answer["fallback"]["unread"], names(answer["results"])) == (unread, [])


@pytest.mark.parametrize(
    "question", ["Which views in views.py reach forgotten?", "How does shelf reach tell?"]
)
def test_an_empty_answer_to_loose_words_is_no_all_clear(ask, question):
    assert ask(question)["fallback"]


def test_the_nearest_reading_can_be_run(ask):
    reading = ask("Which views reach `anounce`?")["fallback"]["readings"][0]
    assert names(ask(reading["question"])["results"]) == ["add"]
    assert names(ask(plan=reading["plan"])["results"]) == ["add"]


@pytest.mark.parametrize("question", ["How does /books/new/ reach tell?", "How does `add` work?"])
def test_a_chain_is_in_order_and_says_where_each_call_is(ask, question):
    links = ask(question)["steps"][-1]["results"]
    assert names(links) == ["ANY /books/new/", "add", "announce", "tell"]
    assert links[2]["why"] == "called by add at library/views.py:13 (task)"
