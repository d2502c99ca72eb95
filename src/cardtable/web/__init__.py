"""The table in a browser: a Starlette server, and the pages in `static/` that it serves."""
