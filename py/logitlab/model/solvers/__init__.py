"""What makes `logistic.py` quick: L-BFGS, sparse products and the replay of a descent."""
