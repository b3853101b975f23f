"""The MCP server, through which agents query the graph over `stdio` or `http`.

To add a tool, write a `CodeGraph` method, a function in one of the `*_reports` modules that
words its result, and a `Tool` of the same name in `tools.py`.
"""
