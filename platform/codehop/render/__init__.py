"""Turns the façade's results into words. The CLI and the MCP server both use it."""
