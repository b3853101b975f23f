"""`impact`: what a change may break, and the tests that would show it."""
