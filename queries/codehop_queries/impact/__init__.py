"""`impact`: what a change may break, and the tests that would show it.

`question` runs the steps. `starts` finds the changed items in the project's `outline`. `builder`
grows a `state_graph` from them by the rules in `propagation`, which read stored edges (`uses`) and
guesses (`implicit_uses`). `paths` searches it, and `selection` chooses the tests.

An index applies the same rules to the whole project (`preparation`), and the result is `stored`.
So a question applies them only to the changed items, and to what is `stale` by `drift`.

`widening` adds tests where the walk cannot follow the change. `commands` words them for a shell.
"""
