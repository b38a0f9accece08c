"""The main menu. Other scenes are imported on use, so that it need not wait for the engine to load."""
