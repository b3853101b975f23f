"""What ingest needs of the machine: git, decoding, cache files, and limits on stack and memory."""
