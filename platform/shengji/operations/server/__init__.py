"""The web process: Daphne with limits, and the work that runs beside it."""
