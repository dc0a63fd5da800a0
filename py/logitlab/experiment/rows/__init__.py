"""An experiment's tables: their columns, their rows' ids, and what each row is used for."""
