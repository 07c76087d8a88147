"""The console's pages about players."""
