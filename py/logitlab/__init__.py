"""Logit Lab: train a logistic or softmax classifier on your own sentences."""
