"""How much one transaction may do, so that a project of any size fits a modest heap.

Until it commits, a node that is created, hidden or revealed takes about 7 kB.
"""

DIFFERENCE_NODES = 10_000
"""A difference that touches more nodes is published as a staged version."""

DIFFERENCE_EDGES = 60_000
"""So is one whose changed nodes have more outgoing edges, old and new together."""

BATCH_ROWS = 10_000
"""Nodes or edges in each transaction that builds or sweeps a version."""

EDGES_PER_ROW = 2
"""So many new edges count as one row of a batch."""

SOURCE_BYTES_PER_ROW = 2_000
"""So much of a file's text counts as one row of a batch."""

CUTOVER_ROWS = 20_000
"""Nodes hidden or revealed, and relationships carried, in each transaction of a cut-over."""

LINK_ROWS = 20_000
"""A transaction that has written so many links goes on to no other project's."""

LEASE_SECONDS = 600
"""A version that its writer has not touched for this long is abandoned."""
