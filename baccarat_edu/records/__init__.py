"""Rounds that have been played: roads, and reading and auditing records."""
