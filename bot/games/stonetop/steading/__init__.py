"""The village: its stats, assets, seasons, trade, plans and improvements."""
