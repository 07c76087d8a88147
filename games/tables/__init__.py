"""Tables: who sits where, each table's log and clock, and the path of every move."""
