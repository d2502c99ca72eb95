"""The `cardtable` command: one short module for each subcommand."""
