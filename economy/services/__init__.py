"""The reasons for which coins move. Each posts to `economy.ledger`."""
