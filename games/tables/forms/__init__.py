"""The forms that set a table up, and those that lead to one."""
