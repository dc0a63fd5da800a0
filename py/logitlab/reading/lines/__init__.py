"""Lines as people type them, read and written."""
