"""The rules that all rule sets share, and a package for each rule set."""
