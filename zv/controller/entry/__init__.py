"""How a person gets to a table: the start menu, hosting, joining, and the big screen."""
