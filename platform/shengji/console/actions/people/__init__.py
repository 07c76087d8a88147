"""What staff can do about players."""
