"""What `revised` and `classic` share: actions that land in one of a round's ten segments."""
