"""Running a server: its sockets, its health, and the links to it."""
