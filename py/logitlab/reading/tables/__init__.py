"""From rows of cells to columns with roles."""
