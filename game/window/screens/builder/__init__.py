"""The panels of the figure builder: dressing a miniature, its four choices, and its class and gear."""
