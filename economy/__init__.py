"""Play-money coins. This package knows no cards."""
