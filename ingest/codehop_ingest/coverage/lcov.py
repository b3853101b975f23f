"""LCOV in which a `TN:` line names the test of the records after it."""

from collections import defaultdict

from codehop_ingest.coverage.lines import line_bit
from codehop_queries.model.coverage import Context, Report


def read(text: str) -> Report:
    """A report that breaks off is refused, since its last test would seem to have run less."""
    ran: dict[str, dict[Context, int]] = {}
    watched: dict[str, int] = defaultdict(int)
    context, path = Context(), None
    functions: dict[str, int] = {}
    for number, row in enumerate(text.split("\n"), 1):
        key, _, value = row.strip().partition(":")
        try:
            # Tools write an empty `TN:` before each record, which must not undo a name put on top.
            if key == "TN" and value.strip():
                context = Context(value.strip())
            elif key == "SF":
                path, functions = value, {}
                ran.setdefault(path, defaultdict(int))
            elif key == "end_of_record":
                path = None
            elif key == "FN":
                start, _, name = value.partition(",")
                end, _, rest = name.partition(",")
                functions[rest if end.isdigit() else name] = line_bit(int(start))
            elif key in ("DA", "FNDA"):
                if path is None:
                    raise ValueError("it is in no file's record")
                first, rest = value.split(",", 1)
                line = line_bit(int(first)) if key == "DA" else functions.get(rest, 0)
                watched[path] |= line
                if float(rest.partition(",")[0] if key == "DA" else first):
                    ran[path][context] |= line
        except ValueError as error:
            raise ValueError(f"its line {number:,} is not LCOV") from error
    if path is not None:
        raise ValueError("it breaks off before an `end_of_record`")
    return Report("lcov", ran, watched)
