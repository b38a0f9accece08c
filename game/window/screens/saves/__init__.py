"""The screens for saved battles: the list, its thumbnails, and the Save As dialog."""
