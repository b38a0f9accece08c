"""What the rule sets share, and then a folder for each."""
