"""The rooms that are in use: their browsers, their people and their moves."""
