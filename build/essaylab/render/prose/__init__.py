"""Mathematics, citations and references in running text."""
