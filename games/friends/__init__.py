"""The pages for friends: the list, invitations to a table, and entering a room as a pair."""
