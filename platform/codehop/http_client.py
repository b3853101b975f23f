"""What codehop's HTTP requests share: the bearer header, and retrying."""

from collections.abc import Callable

import tenacity
from pydantic import SecretStr
from requests import RequestException, Response

_FIRST_PAUSE, _LONGEST_PAUSE = 1, 60


def bearer(key: SecretStr | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}


def with_retries(
    send: Callable[[], Response], is_bad: Callable[[Response], object], tries: int
) -> Response:
    """Send again after a bad response or a network error. The last try's outcome stands."""
    return tenacity.Retrying(
        retry=tenacity.retry_if_result(lambda response: bool(is_bad(response)))
        | tenacity.retry_if_exception_type(RequestException),
        stop=tenacity.stop_after_attempt(tries),
        wait=_pause,
        retry_error_callback=lambda state: state.outcome and state.outcome.result(),
    )(send)


def _pause(state: tenacity.RetryCallState) -> float:
    """As long as the server asked for, or else four times as long as before."""
    last = state.outcome
    asked = last.result().headers.get("Retry-After", "") if last and not last.failed else ""
    usual: int = _FIRST_PAUSE * 4 ** (state.attempt_number - 1)
    return min(int(asked) if asked.isdecimal() else usual, _LONGEST_PAUSE)
