"""Hearts in a terminal. It knows no rule: it draws a `Table` and hands it moves."""
