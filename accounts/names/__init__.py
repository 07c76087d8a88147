"""Players' names: how they are tidied and compared, and which look alike."""
