"""Version 1 of the REST API. Within it, fields and routes may be added but not changed."""
