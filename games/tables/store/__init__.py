"""What a table keeps in the database: its log, and the rows that change with it."""
