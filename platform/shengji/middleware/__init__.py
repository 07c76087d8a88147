"""What refuses a request before its view, each with the page that says why."""
