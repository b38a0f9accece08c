"""The dialog that fits a grid to a picture."""
