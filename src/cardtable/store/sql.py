"""Statements that are built from a row. The names are always ours, and the values are bound."""

from collections.abc import Mapping
from sqlite3 import Connection


def insert(db: Connection, table: str, row: Mapping[str, object]) -> int | None:
    """Add a row, and return its id."""
    values = ", ".join(f":{column}" for column in row)
    return db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values})", row).lastrowid


def update(db: Connection, table: str, row_id: int, row: Mapping[str, object]) -> None:
    """Change these columns of one row."""
    settings = ", ".join(f"{column} = ?" for column in row)
    db.execute(f"UPDATE {table} SET {settings} WHERE id = ?", (*row.values(), row_id))
