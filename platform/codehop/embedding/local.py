"""A sentence model in ONNX form, run on this machine's processor."""

import hashlib
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from codehop.embedding import model_files
from codehop.embedding.model_files import DEFAULT_MODEL, ModelFiles, first_line
from codehop.progress import Progress
from codehop.settings import Settings
from codehop_queries.model.embedder import EmbeddingError, Vector, checked_vector

_MOST_TOKENS = 128
_MOST_THREADS = 8
# A server that is offline must not try the download again for every search.
_SECONDS_AFTER_FAILURE = 60


class LocalModel:
    """An `Embedder`. It finds its files at first use, and loads them only to embed."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings, self._progress = settings, progress
        self._lock = threading.RLock()
        self._files: ModelFiles | None = None
        self._encode: Callable[[str], Vector] | None = None
        self._failure: tuple[float, str] | None = None
        folder = settings.embedding_folder
        self.name = folder.name if folder else settings.embedding_model or DEFAULT_MODEL

    def identity(self) -> str:
        """By content, so that a folder with the default model's files is the default model."""
        files = self._found()
        described = f"{' '.join(files.sums)} {files.first_token} {_MOST_TOKENS}"
        return hashlib.sha256(described.encode()).hexdigest()

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        threads = self._settings.embedding_threads or min(os.cpu_count() or 1, _MOST_THREADS)
        with self._explained(), ThreadPoolExecutor(threads) as pool:
            return list(pool.map(self._loaded(), texts))

    def embed_question(self, text: str) -> Vector:
        with self._explained():
            return self._loaded()(text)

    def _found(self) -> ModelFiles:
        with self._lock:
            if self._failure and time.monotonic() < self._failure[0]:
                raise EmbeddingError(self._failure[1])
            try:
                self._files = self._files or self._find()
            except EmbeddingError as error:
                self._failure = time.monotonic() + _SECONDS_AFTER_FAILURE, str(error)
                raise
            return self._files

    def _find(self) -> ModelFiles:
        with self._explained():
            if self._settings.embedding_folder:
                return model_files.in_folder(self._settings.embedding_folder)
            return model_files.by_name(self.name, self._settings.cache, self._progress)

    def _loaded(self) -> Callable[[str], Vector]:
        with self._lock:
            self._encode = self._encode or _encoder(self._found())
            return self._encode

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except EmbeddingError:
            raise
        except Exception as error:  # onnxruntime and tokenizers have no narrower base
            raise EmbeddingError(
                f"The embedding model {self.name} cannot be run ({first_line(error)}). "
                "It must be a sentence model in ONNX form, with its tokenizer.json."
            ) from error


def _encoder(files: ModelFiles) -> Callable[[str], Vector]:
    """Each text is run alone.

    A quantized model scales by all that is in a batch, so a text's vector would depend on its
    neighbours. Alone it also needs no padding, and threads use the cores as well as batches would.
    """
    import numpy
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    described = Tokenizer.from_file(files.tokenizer)
    described.padding, described.truncation = None, Truncation(max_length=_MOST_TOKENS)
    tokenizer = described.compile()
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # its errors are raised as well
    session = onnxruntime.InferenceSession(files.network, options, ["CPUExecutionProvider"])
    inputs = [each.name for each in session.get_inputs()]
    outputs = [each.name for each in session.get_outputs()]
    output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

    def encode(text: str) -> Vector:
        tokens = numpy.array([tokenizer.encode(text).ids], dtype=numpy.int64)
        known = {
            "input_ids": tokens,
            "attention_mask": numpy.ones_like(tokens),
            "token_type_ids": numpy.zeros_like(tokens),
        }
        states = session.run([output], {name: known[name] for name in inputs})[0][0]
        if states.ndim == 2:
            states = states[0] if files.first_token else states.mean(axis=0)
        return checked_vector(states.tolist())

    return encode
