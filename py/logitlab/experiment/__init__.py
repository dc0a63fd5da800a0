"""The experiment: one immutable value, spelled as a link, a saved file or a lesson."""
