"""An experiment being worked on: the text as typed, what is open, and the drafts."""
