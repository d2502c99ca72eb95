"""Which person each browser is. A device is known by the digest of the secret in its cookie."""

from time import time

from msgspec import Struct, field
from msgspec.structs import asdict

from cardtable.store.database import Database
from cardtable.store.reads import convert
from cardtable.store.sql import insert


class Device(Struct, frozen=True):
    """One browser."""

    id: str
    person: str | None
    """`None` once it has been signed out. The row stays, so that its secret stays dead."""
    label: str = ""
    added: float = field(default_factory=time)
    host_key: str | None = None
    """For one of the host's: the digest of the key under which it was added."""
    is_shared: bool = False
    """Whether this is a secret from before version 3, which several browsers may hold."""


class Devices:
    """The stored devices."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, device_id: str) -> Device | None:
        """The device with this id, if it has been stored."""
        return next(iter(self._where("id = ?", device_id)), None)

    def of(self, person: str) -> list[Device]:
        """A person's devices, oldest first."""
        return self._where("person = ? ORDER BY added", person)

    def add(self, device: Device) -> None:
        """Store a device, unless it is there or has been signed out."""
        with self._database.writing() as db:
            insert(db, "devices", asdict(device), "INSERT OR IGNORE")

    def revoke(self, device_id: str) -> None:
        """Sign a device out for good."""
        with self._database.writing() as db:
            insert(db, "devices", asdict(Device(device_id, None)), "REPLACE")

    def _where(self, condition: str, value: str) -> list[Device]:
        with self._database.reading() as db:
            rows = db.execute(f"SELECT * FROM devices WHERE {condition}", (value,))
            return [convert(dict(row), Device) for row in rows]
