"""What only the source's lines tell apart, on a small API in Python and one in JavaScript."""

import uuid

import pytest
from folders import write

from codehop import CodeGraph

SERVERS = {
    "club/__init__.py": "",
    "club/models.py": """
from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

class User(AbstractUser):
    is_coach = models.BooleanField()

class Team(models.Model):
    coach = models.ForeignKey(settings.AUTH_USER_MODEL)

class Match(models.Model):
    teams = models.ManyToManyField(Team)

class Badge(models.Model):
    team = models.ForeignKey("Team")

@receiver(post_save, sender=Team)
def award(sender, instance, created, **rest):
    if created:
        Badge.objects.create(team=instance)

def forget(sender, **rest):
    pass

post_delete.connect(forget, sender=Team)
""",
    "club/api.py": """
from rest_framework import routers, serializers, viewsets
from club.models import Team

class Full(Exception):
    pass

def check_size(values):
    raise Full

def try_joining(values):
    try:
        check_size(values)
    except Full:
        pass

def promote(request):
    request.user.is_coach = True

class TeamSerializer(serializers.ModelSerializer):
    class Meta:
        model = Team
        fields = ["coach"]

    def validate(self, values):
        check_size(values)

class TeamViewSet(viewsets.ModelViewSet):
    serializer_class = TeamSerializer

router = routers.SimpleRouter()
router.register("teams", TeamViewSet)
urlpatterns = router.urls
""",
    "club/urls.py": """
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import LoginView
from django.urls import path
from django.views.generic import DeleteView
from club.models import Match

class Removal(LoginRequiredMixin, DeleteView):
    pass

class CallOff(Removal):
    model = Match

urlpatterns = [path("call-off/", CallOff.as_view()), path("enter/", LoginView.as_view())]
""",
    "web/package.json": '{"name": "web", "dependencies": {"express": "4", "mongoose": "8"}}',
    "web/note.js": """
const mongoose = require("mongoose");
module.exports = mongoose.model("Note", new mongoose.Schema({ text: String, stars: Number }));
""",
    "web/tools.js": """
function trim(text) {}
function leftOver() {}
module.exports = { trim, leftOver };
""",
    "web/app.js": """
const app = require("express")();
const Note = require("./note");
const tools = require("./tools");

app.get("/notes", async (req, res) => {
  res.render("notes", { notes: await Note.find({ text: req.query.text }) });
});
app.post("/notes", async (req, res) => {
  await new Note({ text: tools.trim(req.body.text) }).save();
  res.redirect("/notes");
});
app.put("/notes/:id", edit);
app.delete("/notes/:id", async (req, res) => {
  await Note.findByIdAndDelete(req.params.id);
});

async function edit(req, res) {
  const note = await Note.findById(req.params.id);
  Object.assign(note, req.body);
  await note.save();
}
""",
    "web/views/notes.ejs": "<p></p>",
}


@pytest.fixture(scope="module")
def ask(settings, tmp_path_factory):
    name, root = f"club-{uuid.uuid4().hex[:12]}", tmp_path_factory.mktemp("club")
    write(root, SERVERS)
    with CodeGraph(settings) as graph:
        graph.index(root, name)
        yield lambda question: graph.intelligent_code_search(question, name)
        graph.remove(name)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Where do we raise Full?", {"check_size"}),
        ("Who catches Full?", {"try_joining"}),
        ("Where is is_coach set?", {"promote"}),
        ("Which models have a foreign key to User?", {"Team"}),
        ("Which models have a foreign key to Team?", {"Badge"}),
        ("Which models are related to Team?", {"Badge", "Match"}),
        ("What listens to post_delete?", {"forget"}),
        ("Which signal handlers run when a Team is saved?", {"award"}),
        ("Which serializers are for the Team model?", {"TeamSerializer"}),
        ("Which views reach check_size?", {"TeamViewSet"}),
        ("Which routes create a Team?", {"POST /teams/"}),
        ("Which routes create a Badge?", {"POST /teams/"}),
        ("Which views delete a Match?", {"CallOff"}),
        ("Which routes delete a Note?", {"DELETE /notes/:id"}),
        ("Which routes create a Note?", {"POST /notes"}),
        ("Which routes in app.js never write to the database?", {"GET /notes"}),
        ("Who calls trim?", {"POST /notes"}),
        ("Which routes render the notes template?", {"GET /notes"}),
        ("Which routes redirect to /notes?", {"POST /notes"}),
        ("Who reads req.params.id?", {"DELETE /notes/:id", "edit"}),
        ("Which functions in tools.js are unused?", {"leftOver"}),
    ],
)
def test_a_question_is_answered_exactly(ask, question, expected):
    answer = ask(question)
    found = {row["name"] for row in answer["results"] if row["final"]}
    assert (answer["fallback"], found) == (None, expected)


def test_a_copy_of_unnamed_fields_leaves_the_answer_open(ask):
    answer = ask("Which endpoints can change a note's stars?")
    assert answer["fallback"]
    assert [row["name"] for row in answer["steps"][-1]["unknown"]] == ["edit"]


def test_an_open_route_that_a_library_answers_is_named(ask):
    notes = ask("Which endpoints have no authentication?")["steps"][-1]["notes"]
    assert "Also open, with no handler in the project: ANY /enter/." in notes
