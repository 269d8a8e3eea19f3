"""MkDocs: the plugin, and its preview."""
