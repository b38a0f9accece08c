"""The camp, between the battles of a campaign."""
