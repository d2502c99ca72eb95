"""The types of what the page and the server say to each other.

`make page-types` writes them out for the page, as static/js/wire.d.ts.
"""
