"""What the players see of a refereed battle, in a second window or on the turned screen."""
