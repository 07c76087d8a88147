"""What staff can do about rounds, tables, seasons and tournaments."""
