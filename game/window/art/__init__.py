"""Pictures: the mat, the miniatures, and the image cache that paints them away from the frame loop."""
