"""Measuring scenarios and builds, by simulation or by exact calculation."""
