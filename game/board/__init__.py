"""The grid: squares, walls on their edges, pathfinding and line of sight."""
