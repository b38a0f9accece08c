"""What a figure's sheet says, apart from its drawing."""
