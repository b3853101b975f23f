"""Operating-system plumbing: git, text decoding, atomic and cache files, stack and memory limits."""
