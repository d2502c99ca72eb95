"""Reading what a browser sends. Each function returns a value, or raises `BadInput`."""

import unicodedata
from functools import cache
from typing import Any, TypeVar

import msgspec

from cardtable.errors import BadInput, quote
from cardtable.web.settings import MAX_MESSAGE_BYTES, MAX_NAME_LENGTH
from cardtable.web.wire.messages import Message

_JOINERS = "\u200c\u200d"  # They are part of emoji and of Persian words.
_UNFIT_FOR_A_NAME = ("Cc", "Cf", "Cs")  # Control codes, changes of direction, half characters.

Form = TypeVar("Form")


def parse_message(data: str | bytes) -> Message:
    """What a browser has sent over its socket."""
    message: Message = _decode(data, Message)
    return message


def parse_form(data: bytes, kind: type[Form]) -> Form:
    """What a browser has posted."""
    form: Form = _decode(data, kind)
    return form


def clean_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """A name, on one line, as it will be shown."""
    name = " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").split())
    if not name.strip(_JOINERS):
        raise BadInput("please give a name")
    if len(name) > longest:
        raise BadInput(f"a name is limited to {longest} characters")
    if any(unicodedata.category(c) in _UNFIT_FOR_A_NAME and c not in _JOINERS for c in name):
        raise BadInput("a name cannot hold control characters")
    return name


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _decode(data: str | bytes, kind: Any) -> Any:
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(raw) > MAX_MESSAGE_BYTES:
        raise BadInput(f"a message is limited to {MAX_MESSAGE_BYTES // 1024} KiB")
    try:
        return _decoder(kind).decode(raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if isinstance(error.__cause__, BadInput):
            raise error.__cause__ from None
        raise BadInput(f"the message cannot be read: {quote(str(error), 120)}") from None
