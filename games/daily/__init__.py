"""Today's deal: everyone plays the same cards from the same seat, once, for a rank."""
