"""What progress looks like, on a terminal and off it."""

import sys

from codehop.cli.progress import show_progress


def report(progress):
    for done in range(1001):
        progress("Reading [bold]files", done, 1000)


def test_a_log_gets_one_line_for_a_quick_stage(capsys):
    with show_progress() as progress:
        report(progress)
    assert tuple(capsys.readouterr()) == ("", "Reading [bold]files...\n")


def test_a_terminal_gets_a_bar_but_only_when_there_is_work(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "120")
    with show_progress():
        pass
    assert tuple(capsys.readouterr()) == ("", "")
    with show_progress() as progress:
        report(progress)
    out, err = capsys.readouterr()
    assert out == ""
    assert "Reading [bold]files" in err
    assert "1,000/1,000" in err
