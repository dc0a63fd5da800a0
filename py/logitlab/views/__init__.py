"""Each picture and panel as plain data, for the page or matplotlib to draw."""
