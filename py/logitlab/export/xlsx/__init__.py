"""The insides of an .xlsx file, edited as text so that whatever is not understood is kept."""
