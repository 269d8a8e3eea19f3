"""Zensical, which runs no plugin of ours, so that a command must run it and finish its work."""
