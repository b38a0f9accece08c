"""The tutorial: lessons that are played in an ordinary battle, with a coach beside the mat."""
