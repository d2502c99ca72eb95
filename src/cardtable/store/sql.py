"""Statements that are built from a row. The names are always ours, and the values are bound."""

from collections.abc import Mapping
from sqlite3 import Connection

import msgspec

MAX_INTEGER = 2**63 - 1

Values = Mapping[str, object]


def insert(db: Connection, table: str, row: Values, verb: str = "INSERT") -> int:
    """Add a row, and return its id."""
    values = ", ".join(f":{column}" for column in row)
    return (
        db.execute(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({values})", row).lastrowid or 0
    )


def update(db: Connection, table: str, row_id: int, row: Values) -> None:
    """Change these columns of one row."""
    settings = ", ".join(f"{column} = ?" for column in row)
    db.execute(f"UPDATE {table} SET {settings} WHERE id = ?", (*row.values(), row_id))


def to_json(value: object) -> str:
    """`value` for a column of JSON."""
    return msgspec.json.encode(value).decode()
