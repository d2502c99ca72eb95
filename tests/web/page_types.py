"""The page's types, from the server's. `make page-types` writes them, and a test checks them."""

import inspect
from pathlib import Path

import msgspec

from cardtable.store import Stats, Summary
from cardtable.study.progress import Progress
from cardtable.study.standings import Comparison
from cardtable.web.wire import coach, messages, pages, study, table

FILE = Path(__file__).parents[2] / "src/cardtable/web/static/js/wire.d.ts"
HEADING = "// Written by make page-types from the types in web/wire/. Only tsc reads this file.\n"
PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def typescript(schema):
    """The type that a JSON Schema describes."""
    match schema:
        case {"$ref": path}:
            return path.rpartition("/")[2]
        case {"anyOf": choices}:
            return " | ".join(map(typescript, choices))
        case {"enum": values}:
            return " | ".join(msgspec.json.encode(value).decode() for value in values)
        case {"prefixItems": items}:
            return f"[{', '.join(map(typescript, items))}]"
        case {"type": "array"}:
            return f"Array<{typescript(schema.get('items', {}))}>"
        case {"type": "object"}:
            return f"Record<string, {typescript(schema.get('additionalProperties', {}))}>"
        case {"type": kind}:
            return (PLAIN | {"null": "null"})[kind]
    return "unknown"


def declarations(unions, others=()):
    """An interface for each struct that these reach, and a name for each of the `unions`."""
    schemas, structs = msgspec.json.schema_components([*unions.values(), *others])
    for name, struct in sorted(structs.items()):
        yield f"interface {name} {{"
        for field, schema in struct["properties"].items():
            yield f"  {field}{'' if field in struct['required'] else '?'}: {typescript(schema)};"
        yield "}"
    for name, schema in zip(unions, schemas, strict=False):
        yield f"type {name} = {typescript(schema)};"


def page_types():
    answers = [Stats, Summary, Comparison, Progress] + [
        kind
        for module in (table, coach, pages, study)
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if kind.__module__ == module.__name__
    ]
    told = declarations({"ServerMessage": table.ServerMessage}, answers)
    sent = (f"  {line}" for line in declarations({"Message": messages.Message}))
    return "\n".join([HEADING, *told, "declare namespace Sent {", *sent, "}", ""])


if __name__ == "__main__":
    FILE.write_text(page_types(), encoding="utf-8")
