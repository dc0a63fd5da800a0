"""A student's own versions of the functions in `model/logistic.py`.

The lab never runs them. It writes a `Job`, a sandbox does it, and the lab judges the `Report`.
"""
