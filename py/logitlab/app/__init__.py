"""The lab that the worker runs, and one handler for each action."""
