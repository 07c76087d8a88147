class NotAllowed(Exception):
    """Its message is for the user, in their language. Nothing has changed."""
