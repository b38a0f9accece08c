"""The referee's panel, and the menus and dialogs of its rulings."""
