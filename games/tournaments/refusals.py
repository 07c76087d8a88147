class NotAllowed(Exception):
    """A request was refused, and nothing has changed. The message is for the user."""
