"""The subcommands. To add one, write a module here and list it in `codehop.cli.COMMANDS`.

Each calls one `CodeGraph` method and prints the result. `cycles.py` is a short example.
"""
