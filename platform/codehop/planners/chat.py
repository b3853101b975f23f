"""Asks an OpenAI-compatible chat endpoint for a plan. It sees the question, and no code."""

import json
import time
from typing import Any

import requests

from codehop.http_client import bearer
from codehop.settings import Settings
from codehop_queries.errors import CodehopError
from codehop_queries.plans.form import GUIDE, MAX_CHARACTERS

INSTRUCTIONS = (
    "Plan how to answer a question about a code base from its graph. Use the fewest steps that "
    f"answer it, and prefer words and fields to Cypher. Reply with the plan alone.\n\n{GUIDE}"
)


def ask_chat(settings: Settings, question: str) -> str:
    """The model's reply."""
    messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": question}]
    body = _post(settings, {"model": settings.planner_model, "messages": messages})
    try:
        content = json.loads(body)["choices"][0]["message"]["content"]
    except (ValueError, LookupError, TypeError, RecursionError):
        content = None
    if not isinstance(content, str):
        raise CodehopError("Its reply is not a chat completion. Check CODEHOP_PLANNER_URL.")
    return content


def _post(settings: Settings, request: dict[str, Any]) -> bytes:
    assert settings.planner_url
    base = settings.planner_url.get_secret_value().rstrip("/").removesuffix("/chat/completions")
    headers, seconds = bearer(settings.planner_api_key), settings.planner_timeout
    deadline, body = time.monotonic() + seconds, b""
    url = f"{base}/chat/completions"
    try:
        with requests.post(url, json=request, headers=headers, timeout=seconds, stream=True) as got:
            if not got.ok:
                raise CodehopError(
                    f"It answered HTTP {got.status_code}. Check CODEHOP_PLANNER_URL, "
                    "CODEHOP_PLANNER_MODEL and CODEHOP_PLANNER_API_KEY."
                )
            for chunk in got.iter_content(4096):
                body += chunk
                if time.monotonic() > deadline:
                    raise requests.Timeout
                if len(body) > 2 * MAX_CHARACTERS:
                    raise CodehopError("Its reply is far too long to be a plan.")
    except requests.Timeout:
        raise CodehopError(f"No reply in {seconds:g} s (CODEHOP_PLANNER_TIMEOUT).") from None
    except (requests.RequestException, UnicodeError) as error:
        # The error's own text may hold the address or the key.
        raise CodehopError(
            f"It cannot be reached ({type(error).__name__}). Check CODEHOP_PLANNER_URL."
        ) from None
    return body
