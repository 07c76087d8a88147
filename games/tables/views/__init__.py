"""The pages that lead to a table, and the page that draws one."""
