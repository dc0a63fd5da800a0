"""From an experiment to its trained model, and what can be said about that model."""
