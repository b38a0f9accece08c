"""Maps to take away: a scenario as a picture, as Universal VTT, or as pages to print."""
