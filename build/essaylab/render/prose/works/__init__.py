"""Cited works: their files, their styles, and how a page cites them."""
