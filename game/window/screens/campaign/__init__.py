"""Starting and continuing a campaign: its list, founding a company, its story and its battles."""
