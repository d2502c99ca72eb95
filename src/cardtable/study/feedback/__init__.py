"""What the coach can tell a bot's author, from the log of a tournament or of the arena."""
