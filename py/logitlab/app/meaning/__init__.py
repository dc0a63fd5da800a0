"""The page's side of Meaning: its workers, and when they start and end."""
