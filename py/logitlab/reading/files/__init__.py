"""Files of each kind as text or as rows of cells."""
