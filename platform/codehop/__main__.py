"""Runs the command line as `python -m codehop`."""

from codehop.cli import main

if __name__ == "__main__":
    main(prog_name="codehop")
