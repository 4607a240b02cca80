"""`mcp`: serve a site's tools to an MCP client, with no browser."""
