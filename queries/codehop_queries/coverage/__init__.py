"""A recording of which tests ran which symbols, and how `impact` narrows its tests by it.

`recording` makes one from a tool's report. It matches the report's `paths` and `names` of tests,
gives its lines to the symbols of the `sources`, notes what runs only `once`, and puts the result
in `storage`. `narrowing` reads it back, and asks `drift` what has changed since.
That tells `additions` of calls from other edits.
"""
