"""Pictures: the mat, the miniatures, and the studio that paints them away from the frame loop."""
