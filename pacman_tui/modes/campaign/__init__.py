"""The campaign: twenty levels, and the map on which one is chosen."""
