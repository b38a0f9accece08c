"""Squares, edge walls, paths and sight."""
