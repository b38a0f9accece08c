"""The tutorial: lessons played in an ordinary battle, with an instruction card beside the mat."""
