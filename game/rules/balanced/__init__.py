"""`balanced`: a figure is four choices, and the sides take turns to play one each."""
