"""What every view is made of: elements, controls, figures and printed numbers."""
