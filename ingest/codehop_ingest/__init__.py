"""From a folder of source files to the nodes and edges of its graph."""
