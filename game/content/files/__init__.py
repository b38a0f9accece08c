"""Reading and writing the user's files, and the errors that are reported about them."""
