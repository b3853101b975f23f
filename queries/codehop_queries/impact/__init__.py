"""`impact`: what a change may break, and the tests that would show it.

`question` runs the steps. `starts` finds the changed items in the project's `outline`. `builder`
grows a graph of `states` from them by the rules in `propagation`, which read stored edges (`uses`)
and guesses (`implicit_uses`). `selection` then chooses the tests.
"""
