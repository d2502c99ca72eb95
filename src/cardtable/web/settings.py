"""What a host may set, and the limits that hold for every server."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from cardtable.errors import BadInput, check_range, quote

MAX_MESSAGE_BYTES = 4096
MAX_MESSAGES_A_SECOND = 20
MAX_QUEUED_MESSAGES = 32
MAX_CONNECTIONS_A_TABLE = 50
MAX_NAME_LENGTH = 20
MAX_RULES_NAME_LENGTH = 30
MAX_WAR_ROUNDS = 10_000
MAX_CLOCK_SECONDS = 600

EMPTY_SECONDS = 60
"""How long a table stays in memory with nobody connected."""
IDLE_SECONDS = 30 * 60
"""How long it stays with nobody moving."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The flags of `cardtable serve`."""

    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    """Where guests find the server, if that is not `host` and `port`."""
    proxies: tuple[str, ...] = ()
    """The addresses or networks whose word on a visitor's address is taken."""
    max_tables: int = 2_000
    max_connections: int = 10_000
    max_visitor_tables: int = 10
    max_visitor_matches: int = 5_000
    max_new_a_minute: int = 60
    """New visitors from one address, and as many new tables."""
    stand_in_after: int = 20
    """Seconds for which a table waits for someone who has left."""

    def __post_init__(self) -> None:
        check_range("the port", self.port, 0, 65_535)
        check_range("the limit on tables", self.max_tables, 1, 1_000_000)
        check_range("the limit on connections", self.max_connections, 1, 1_000_000)
        check_range("the limit on a visitor's tables", self.max_visitor_tables, 1, 1_000_000)
        check_range("the limit on a visitor's matches", self.max_visitor_matches, 1, 1_000_000)
        check_range("the limit for an address", self.max_new_a_minute, 1, 1_000_000)
        object.__setattr__(self, "proxies", tuple(map(_network, self.proxies)))
        check_range("the wait for a stand-in", self.stand_in_after, 0, IDLE_SECONDS)
        if self.public_url is not None:
            object.__setattr__(self, "public_url", _origin(self.public_url))

    @property
    def is_private(self) -> bool:
        """Whether only this computer can reach the server."""
        return is_loopback(self.host) and self.public_url is None

    @property
    def listens_everywhere(self) -> bool:
        """Whether `host` stands for every address of this computer."""
        address = as_address(self.host)
        return address is not None and address.is_unspecified

    @property
    def own_name(self) -> str:
        """The name in the host's link."""
        return "localhost" if self.listens_everywhere else self.host

    def url(self, host: str) -> str:
        """The server's address under the name `host`."""
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    """`host` as an IP address, unless it is a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """Whether `host` always means the computer on which it is used."""
    address = as_address(host)
    return address.is_loopback if address else host == "localhost"


def _network(text: str) -> str:
    try:
        return str(ip_network(text.strip(), strict=False))
    except ValueError:
        raise BadInput(
            f"a proxy must be an IP address such as 127.0.0.1, or a network, not {quote(text)}"
        ) from None


def _origin(url: str) -> str:
    """`url` as a browser writes it in an Origin header."""
    try:
        parts = urlsplit(url.strip().lower())
        usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme)
    except ValueError:
        usual_port = None
    if not usual_port or not parts.hostname or parts.path.strip("/") or parts.query:
        raise BadInput(
            f"the public URL must look like https://cards.example.org, with no path, "
            f"not {quote(url)}"
        )
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
