"""Meaning: a fixed, pretrained sentence encoder under our classifier."""
