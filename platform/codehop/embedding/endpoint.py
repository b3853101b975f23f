"""A model behind an OpenAI-compatible `/embeddings` endpoint."""

import hashlib
from collections.abc import Sequence
from functools import partial
from urllib.parse import urlsplit

import requests
from pydantic import SecretStr

from codehop.http_client import bearer, with_retries
from codehop_queries.model.embedder import EmbeddingError, Vector, checked_vector

_TEXTS_IN_A_REQUEST = 32
_CONNECT_SECONDS = 5
_BATCH_SECONDS = 120
_QUESTION_SECONDS = 15
_TRIES = 4
_TRANSIENT = (408, 429, 500, 502, 503, 504)
_WAY_OUT = "Check CODEHOP_EMBEDDING_URL, CODEHOP_EMBEDDING_MODEL and CODEHOP_EMBEDDING_API_KEY."


class Endpoint:
    """An `Embedder`. Neither its key nor its address's query appears in a message or the graph."""

    def __init__(self, url: str, model: str, key: SecretStr | None) -> None:
        parts = urlsplit(url)
        path = parts.path.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        self._url = parts._replace(path=path).geturl()
        self._place = f"{parts.netloc}{path}"
        self._model, self._key = model, key
        self.name = f"{model} at {self._place}"

    def identity(self) -> str:
        """Two servers may give one name to different models, so the address counts too."""
        return hashlib.sha256(self.name.encode()).hexdigest()

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        vectors = []
        for start in range(0, len(texts), _TEXTS_IN_A_REQUEST):
            batch = texts[start : start + _TEXTS_IN_A_REQUEST]
            post = partial(self._post, batch, _BATCH_SECONDS)
            response = with_retries(post, lambda got: got.status_code in _TRANSIENT, _TRIES)
            vectors += self._vectors(response, len(batch))
        return vectors

    def embed_question(self, text: str) -> Vector:
        return self._vectors(self._post([text], _QUESTION_SECONDS), 1)[0]

    def _post(self, texts: Sequence[str], seconds: float) -> requests.Response:
        try:
            return requests.post(
                self._url,
                json={"model": self._model, "input": list(texts), "encoding_format": "float"},
                headers=bearer(self._key),
                timeout=(_CONNECT_SECONDS, seconds),
                allow_redirects=False,  # the code goes only where the user said
            )
        except (requests.RequestException, ValueError) as error:
            # The error's own text holds the whole address, or a malformed key.
            raise self._failure(f"cannot be reached ({type(error).__name__})") from None

    def _vectors(self, response: requests.Response, count: int) -> list[Vector]:
        if response.status_code != 200:
            said = response.text
            if self._key:
                said = said.replace(self._key.get_secret_value(), "***")
            raise self._failure(f"answered {response.status_code}: {' '.join(said.split())[:200]}")
        try:
            items = response.json()["data"]
            by_place = {item.get("index", place): item for place, item in enumerate(items)}
            if len(items) != count:
                raise LookupError
            return [checked_vector(by_place[place]["embedding"]) for place in range(count)]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._failure("did not answer with one vector for each text") from None

    def _failure(self, what: str) -> EmbeddingError:
        return EmbeddingError(f"The embeddings endpoint {self._place} {what}. {_WAY_OUT}")
