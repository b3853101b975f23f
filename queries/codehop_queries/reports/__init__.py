"""Read-only reports: dead code, overview, listings, one symbol's definition, and the export."""
