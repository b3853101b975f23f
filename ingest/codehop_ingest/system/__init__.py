"""System plumbing: git, text decoding, atomic and cache files, limits on stack and memory."""
