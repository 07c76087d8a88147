"""Live tables: the socket protocol, and the hub that caches tables and fans their views out."""
