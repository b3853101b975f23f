"""Finds a local model's files: in the user's folder, or in the cache after a download."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from codehop.progress import Progress
from codehop_ingest.system.files import sha256_of
from codehop_queries.model.embedder import EmbeddingError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_DEFAULT_SUMS = {
    _NETWORKS[0]: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_STAGE = "Downloading the embedding model"


@dataclass(frozen=True)
class ModelFiles:
    """`first_token` is true for a model whose first token stands for the text, not their mean."""

    network: Path
    tokenizer: Path
    first_token: bool
    sums: tuple[str, str]


def in_folder(folder: Path) -> ModelFiles:
    """The model in a folder that is laid out as on Hugging Face."""
    if (files := _files_in(folder)) is None:
        raise EmbeddingError(
            f"{folder} holds no embedding model: it needs {_TOKENIZER} and one of "
            f"{', '.join(_NETWORKS)}. Check CODEHOP_EMBEDDING_FOLDER."
        )
    return files


def by_name(name: str, cache: Path, progress: Progress) -> ModelFiles:
    """A model from Hugging Face. Once it is in the cache, the network is not asked again."""
    folder = cache / "models" / name.replace("/", "--")
    if (files := _cached(name, folder)) is None:
        progress(_STAGE, 0, 1)
        _download(name, folder)
        progress(_STAGE, 1, 1)
        files = _cached(name, folder)
    if files is None:
        raise EmbeddingError(
            f"The download of {name} does not have the expected checksums. Try again, or put "
            "a model in a folder and set CODEHOP_EMBEDDING_FOLDER."
        )
    return files


def _cached(name: str, folder: Path) -> ModelFiles | None:
    files = _files_in(folder)
    is_damaged = files and name == DEFAULT_MODEL and files.sums != tuple(_DEFAULT_SUMS.values())
    return None if is_damaged else files


def _files_in(folder: Path) -> ModelFiles | None:
    network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
    tokenizer, pooling_file = folder / _TOKENIZER, folder / _POOLING
    if network is None or not tokenizer.is_file():
        return None
    pooling = json.loads(pooling_file.read_bytes()) if pooling_file.is_file() else {}
    first_token = bool(pooling.get("pooling_mode_cls_token"))
    return ModelFiles(network, tokenizer, first_token, (sha256_of(network), sha256_of(tokenizer)))


def _download(name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError
    from huggingface_hub.utils.tqdm import tqdm

    class Silent(tqdm):
        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **{**options, "disable": True})  # type: ignore[no-untyped-call]

    def fetch(file: str, revision: str | None = None) -> None:
        again = (folder / file).exists()
        hf_hub_download(
            name, file, revision=revision, local_dir=folder, force_download=again, tqdm_class=Silent
        )

    try:
        if name == DEFAULT_MODEL:
            for file in _DEFAULT_SUMS:
                fetch(file, _DEFAULT_REVISION)
            return None
        fetch(_TOKENIZER)
        with suppress(EntryNotFoundError):  # most models have none, and pool by the mean
            fetch(_POOLING)
        for file in _NETWORKS:
            with suppress(EntryNotFoundError):
                return fetch(file)
        raise FileNotFoundError(f"it has none of {', '.join(_NETWORKS)}")
    except Exception as error:  # the hub's errors share no base with those of its HTTP client
        raise EmbeddingError(
            f"The embedding model {name} cannot be downloaded ({first_line(error)}). Check the "
            "network and the name, or put a model in a folder and set CODEHOP_EMBEDDING_FOLDER."
        ) from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:300] or type(error).__name__
