"""Every view and message that a client gets, listed field by field."""
