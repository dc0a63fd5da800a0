"""From a table to the matrix X, with each feature's name and each row's explanation."""
