"""The model's answers for rows that it has not met."""
