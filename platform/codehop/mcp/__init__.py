"""The MCP server: each tool is one call to the façade, plus compact rendering."""
