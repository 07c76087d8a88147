"""Finding the players worth a look: gathering evidence, weighing it, and keeping the cases."""
