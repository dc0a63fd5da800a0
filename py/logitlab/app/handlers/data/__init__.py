"""Bringing rows in, labelling them and scoring them."""
