"""Tools that play many battles with no window."""
