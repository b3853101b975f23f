"""How vectors are made, kept and dropped, and what happens when a model fails."""

import json
import shutil
import time
from contextlib import closing, suppress

import pytest
from folders import write

from codehop import CodeGraph, CodehopError, RequestError
from codehop.embedding import embedder_for, job, model_files
from codehop.embedding.cache import VectorCache
from codehop.settings import load_settings
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import limits

REFUND = "shop/billing.py::refund"


def edit(folder, old, new):
    file = folder / "shop/billing.py"
    file.write_text(file.read_text().replace(old, new))


def stored_ids(database, project):
    query = Statement(
        "MATCH (s:_Space {_project: $project}), (v:_Vector {_space: s._key}) RETURN v._id AS id"
    )
    return [row["id"] for row in database.read(query, project=project)]


@pytest.fixture(scope="module")
def model_folder(settings):
    embedder_for(settings).identity()
    return settings.cache / "models" / model_files.DEFAULT_MODEL.replace("/", "--")


@pytest.mark.parametrize("strategy", ["difference", "staged"])
def test_vectors_survive_an_index_but_not_a_change(
    remote, database, folder, project, monkeypatch, strategy
):
    total = remote.index(folder, project, embed=True)["embedding"]["stored"]
    if strategy == "staged":
        monkeypatch.setattr(limits, "DIFFERENCE_NODES", 0)
    edit(folder, "Give the money back.", "Return a parcel.")
    edit(folder, "def charge_card(amount)", "\n\ndef charge_card(amount)")
    (folder / "shop/[id]/mail.py").unlink()
    remote.index(folder, project)

    answer = remote.search("give the money back", project, mode="vectors", limit=100)
    assert {node["name"] for node in answer["nodes"]} >= {"charge_card", "getPDFExport"}
    assert {node["name"] for node in answer["nodes"]} & {"refund", "notify"} == set()
    assert answer["notes"][0].startswith("Partly embedded: 9 of 10 symbols")
    assert remote.search("parcel", project)["nodes"][0]["id"] == REFUND

    done = remote.embed(project)
    assert (done["stored"], done["computed"], done["complete"]) == (1, 1, True)
    assert len(stored_ids(database, project)) == total - 3
    answer = remote.search("return a parcel", project, mode="vectors")
    assert (answer["nodes"][0]["id"], answer["notes"]) == (REFUND, [])


def test_source_comes_first_and_a_stopped_run_goes_on(
    remote, database, folder, project, monkeypatch
):
    def stop(stage, done, total):
        if stage.startswith("Embedding") and done >= total - 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(job, "_BATCH", 4)
    with pytest.raises(KeyboardInterrupt):
        remote.index(folder, project, embed=True, progress=stop)
    assert not [id for id in stored_ids(database, project) if id.startswith("tests/")]
    assert remote.search("card", project)["notes"] == []
    assert "Partly embedded" in remote.search("card", project, include_tests=True)["notes"][0]
    assert [remote.embed(project)["stored"] for _ in range(2)] == [2, 0]
    assert remote.search("card", project, include_tests=True)["notes"] == []


def test_an_index_during_embedding_leaves_no_stale_vector(remote, database, folder, project):
    def index_again(stage, done, total):
        if done == 0:
            edit(folder, "Give the money back.", "Return a parcel.")
            remote.index(folder, project)

    remote.index(folder, project)
    assert remote.embed(project, progress=index_again)["complete"] is False
    assert REFUND not in stored_ids(database, project)
    assert remote.embed(project)["stored"] == 1


def test_removal_takes_the_vectors_and_the_cache_brings_them_back(
    remote, database, folder, project
):
    first = remote.index(folder, project, embed=True)["embedding"]
    (space,) = database.read("vectors/spaces", project=project)
    remote.remove(project)
    left = Statement("MATCH (v:_Vector {_space: $key}) RETURN v._id")
    assert database.read(left, key=space["key"]) == []
    assert remote.index(folder, project, embed=True)["embedding"] == first | {"computed": 0}


def test_two_models_never_mix(remote, settings, endpoint, folder, project):
    remote.index(folder, project, embed=True)
    with CodeGraph(settings) as local:
        answer = local.search("money", project, mode="vectors")
        assert (answer["mode"], answer["nodes"][0]["id"]) == ("words", REFUND)
        assert "vectors are of another model (bag at 127.0.0.1" in answer["notes"][0]
        local.embed(project)
        assert local.search("reimburse a buyer", project)["nodes"][0]["id"] == REFUND
    assert remote.search("money back", project, mode="vectors")["nodes"][0]["id"] == REFUND

    endpoint.dimensions = 32
    assert "--rebuild" in remote.search("money", project)["notes"][0]
    assert remote.embed(project, rebuild=True)["computed"] > 10
    assert remote.search("money", project)["mode"] == "hybrid"


def test_the_endpoint_is_asked_as_openai_is_and_again_when_busy(remote, endpoint, folder, project):
    endpoint.replies = [(429, "slow down"), (503, "")]
    assert remote.index(folder, project, embed=True)["embedding"]["complete"]
    asked = endpoint.requests[-1]
    assert (asked["path"], asked["model"]) == ("/v1/embeddings", "bag")
    assert asked["headers"]["Authorization"] == "Bearer sesame"


def vectors_of(*vectors):
    return 200, json.dumps({"data": [{"embedding": vector} for vector in vectors]})


def test_a_failing_endpoint_costs_only_the_vectors(remote, endpoint, folder, project):
    endpoint.replies = [(401, "the key sesame is wrong")]
    result = remote.index(folder, project, embed=True)
    assert (result["embedding"], result["files"]) == (None, 4)
    assert "answered 401: the key *** is wrong" in result["warnings"][0]

    remote.embed(project)
    replies = [(500, ""), (307, ""), (200, "<html>"), (200, "[]"), vectors_of(), vectors_of([])]
    replies += [vectors_of(each) for each in ([0, 0], [float("nan")], ["1"], "AAAA", None)]
    for reply in replies:
        endpoint.replies = [reply]
        answer = remote.search("money", project)
        assert (answer["mode"], answer["nodes"][0]["id"]) == ("words", REFUND)
        assert answer["notes"][0].startswith("Searched by words only. The embeddings endpoint")

    endpoint.shutdown()
    endpoint.server_close()
    with pytest.raises(CodehopError, match="cannot be reached"):
        remote.embed(project, rebuild=True)
    assert remote.embed(project)["complete"]


def test_a_folder_with_the_same_files_is_the_same_model(shop, settings, model_folder, tmp_path):
    for file in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(model_folder / file, tmp_path)
    with CodeGraph(settings, embedding_folder=tmp_path, cache=tmp_path / "cache") as graph:
        assert graph.search("reimburse a buyer", shop[1])["nodes"][0]["id"] == REFUND
    assert not (tmp_path / "cache" / "models").exists()

    write(tmp_path, {"1_Pooling/config.json": '{"pooling_mode_cls_token": true}'})
    usual, other = embedder_for(settings), embedder_for(load_settings(embedding_folder=tmp_path))
    assert usual.identity() != other.identity()
    assert usual.embed_question("card") != other.embed_question("card")


def test_a_vector_depends_on_its_text_alone(settings):
    model = embedder_for(settings)
    assert model.embed(["card", "word " * 1000])[0] == model.embed_question("card")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds no embedding model"),
        ({"model.onnx": "x", "tokenizer.json": "{"}, "cannot be run"),
    ],
)
def test_a_bad_model_folder_is_a_warning(settings, folder, project, tmp_path, files, message):
    with CodeGraph(settings, embedding_folder=write(tmp_path / "model", files)) as graph:
        assert message in graph.index(folder, project, embed=True)["warnings"][0]
        assert graph.search("money", project)["nodes"][0]["id"] == REFUND


def test_a_damaged_download_is_fetched_again(settings, model_folder, tmp_path):
    copy = shutil.copytree(model_folder, tmp_path / "models" / model_folder.name)
    (copy / "tokenizer.json").write_text("{}")
    mended = embedder_for(load_settings(cache=tmp_path))
    assert mended.identity() == embedder_for(settings).identity()


def test_a_damaged_cache_is_started_afresh(tmp_path):
    cache = VectorCache(tmp_path, "model")
    cache.put({"a": [0.5]})
    (file,) = (tmp_path / "vectors").iterdir()
    file.write_bytes(b"rubbish" * 1000)
    assert (cache.get(["a"]), len(cache.warnings)) == ({}, 1)
    cache.put({"a": [0.5]})
    assert cache.get(["a", "b"]) == {"a": [0.5]}
    assert VectorCache(tmp_path, "other").get(["a"]) == {}


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"embedding_url": "host/v1", "embedding_model": "m"}, "expected an address"),
        ({"embedding_url": "http://me:secret@host", "embedding_model": "m"}, "API_KEY"),
        ({"embedding_url": "http://host"}, "EMBEDDING_MODEL"),
        ({"embedding_url": "http://h", "embedding_model": "m", "embedding_folder": "x"}, "either"),
    ],
)
def test_wrong_endpoint_settings_are_explained(chosen, message):
    with pytest.raises(RequestError, match=message):
        load_settings(**chosen)


def test_sync_embeds_what_it_updated_and_outlives_a_failure_to(remote, endpoint, folder, project):
    config = folder.parent / "sync.toml"
    config.write_text(f'[[repository]]\nname = "{project}"\npath = "{folder.name}"\n')

    def sync():
        (outcome,) = remote.sync(config, embed=True)["repositories"]
        return outcome["status"], outcome["index"]

    endpoint.replies.append((401, "no"))
    status, result = sync()
    assert (status, result["embedding"]) == ("updated", None)
    assert "embedding it failed" in result["warnings"][0]
    status, result = sync()
    assert (status, result["embedding"]["complete"]) == ("unchanged", True)
    assert result["embedding"]["stored"] > 0
    assert sync()[1]["embedding"]["stored"] == 0


def test_watch_embeds_each_edit_in_the_background(remote, folder, project):
    with closing(remote.watch(folder, project, embed=True)) as results:
        files = next(results)["files"]
        write(folder, {"shop/zoo.py": "def feed_zebras(): ...\n"})
        next(each for each in results if each["files"] > files)
        deadline, best = time.monotonic() + 120, None
        while best != ["feed_zebras"]:
            assert time.monotonic() < deadline
            time.sleep(0.05)
            with suppress(CodehopError):  # it has no vectors yet
                found = remote.search("feed zebras", project, mode="vectors")
                best = [node["name"] for node in found["nodes"] if node["vector_rank"] == 1]
