"""Folders and git repositories for tests."""

import os
import subprocess

CODE = "def f():\n    pass\n"


def write(root, *names):
    """Write files under `root`: each a path, which gets a small function, or a dict of contents."""
    root.mkdir(parents=True, exist_ok=True)
    for name in names:
        for path, content in (name if isinstance(name, dict) else {name: CODE}).items():
            file = root / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def git(root, *arguments):
    """Run git, free of the machine's configuration."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    settings = ["user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always"]
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    done = subprocess.run(command, cwd=root, env=environment, check=True, capture_output=True)
    return os.fsdecode(done.stdout).strip()


def repository(root, *names):
    """A repository with these files in one commit."""
    git(write(root, *names), "init", "-q")
    commit(root)
    return root


def commit(root):
    git(root, "add", "--all")
    git(root, "commit", "-q", "--allow-empty", "-m", "change")
    return git(root, "rev-parse", "HEAD")


def two_versions(root):
    """The folders `old` and `new`, with the same paths, whose callers of `hub` all differ."""

    def folder(word):
        callers = "".join(f"def {word}{n}():\n    hub()\n" for n in range(15))
        files = {"hub.py": "def hub():\n    pass\n", "use.py": "from hub import hub\n" + callers}
        return write(root / word, files)

    return [folder("old"), folder("new")]
