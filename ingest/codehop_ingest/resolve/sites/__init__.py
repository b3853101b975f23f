"""Lists the places in a file that refer to something, and resolves each to its edges."""
