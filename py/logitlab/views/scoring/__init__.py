"""The rows being scored: cards for a few, and a table for many."""
