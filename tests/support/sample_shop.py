"""Builds the sample shop: the files of shop.txt, with a history of pull requests."""

import os
import re
import subprocess
from pathlib import Path

from folders import git, write

# Each is a date, a message, and the file and text that it changes.
CHANGES = [
    ("2021-03-01", "Read the warehouse's stock (#3)", "shop/reports.py", "return levels"),
    ("2024-04-02", "Speed up daily sales (#41)", "shop/reports.py", "return rows"),
    ("2024-04-09", "Retitle the export (#42)", "shop/reports.py", 'return "Export"'),
    ("2024-04-16", "Move the local store (#43)", "shop/storage.py", '"shop.db")'),
    ("2024-04-23", "Tidy the dashboard (#44)", "shop/reports.py", '"dashboard"'),
    ("2024-04-30", "Mend the totals (#45)", "shop/models.py", "return 100"),
    ("2024-05-07", "Reword a comment", "shop/reports.py", "storage.warehouse()"),
    ("2024-05-10", "Send a receipt (#46)", "shop/orders.py", '"a@example.com")'),
]
MERGED = ("2024-05-14", "Export in one go", "shop/reports.py", "return exported")


def build(root):
    text = Path(__file__).with_name("shop.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"^# file: (.+)\n", text, flags=re.MULTILINE)
    write(root, dict(zip(parts[::2], parts[1::2], strict=True)))
    git(root, "init", "-q", "-b", "main")
    _commit(root, "2021-01-04", "Open the shop")
    for change in CHANGES:
        _change(root, *change)
    git(root, "switch", "-q", "-c", "export")
    _change(root, *MERGED)
    git(root, "switch", "-q", "main")
    git(root, "merge", "-q", "--no-ff", "--no-commit", "export")
    _commit(root, "2024-05-15", "Merge pull request #47 from shop/export\n\nExport in one go")
    return root


def _change(root, date, message, path, text):
    source = (root / path).read_text(encoding="utf-8")
    assert source.count(text) == 1
    write(root, {path: source.replace(text, f"{text}  # changed")})
    _commit(root, date, message)


def _commit(root, date, message):
    git(root, "add", "--all")
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    person = {"NAME": "test", "EMAIL": "test@example.invalid", "DATE": f"{date}T12:00:00Z"}
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_{name}": value for name, value in person.items()}
    subprocess.run(["git", "commit", "-q", "-m", message], cwd=root, env=environment, check=True)
