"""Pictures and handouts drawn by matplotlib, which the browser does not have."""
