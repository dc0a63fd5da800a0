"""What a teacher holds: the assignment, the hand-ins, and the decisions about them."""
