"""From what a class sends back to the teacher's table, and to the pool."""
