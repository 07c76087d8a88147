"""The jobs that a hub keeps running beside its tables."""
