"""What the ORM lacks."""
