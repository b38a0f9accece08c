"""The campaign editor: a map of the story, forms, problems and a run of the AI."""
