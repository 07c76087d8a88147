"""What measurements and tests stand on: servers, clients and made-up data."""
