"""Line numbers as a set of bits."""

LAST_LINE = 1_000_000


def line_bit(number: object) -> int:
    """The set of one line. A number that no source file has is a ValueError."""
    if not isinstance(number, int) or not 0 <= number <= LAST_LINE:
        raise ValueError(f"{number!r:.40} is no line number")
    return 1 << number
