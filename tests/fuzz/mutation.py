"""Small random changes to a document that is valid, which reach deeper than random documents do."""

import copy
import json
import math

ODD_NUMBERS = [0, 1, -1, 2, 7, 63, 64, 127, 128, 255, 256, 2**15, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308]
ODD_TEXTS = ["", " ", "\0", "\ud800", "é", "İ", "ß", "٣", "²", "\x1b[2J", "[red]", "{0}", "%s", "55%", "nan", "a,b"]
ODD_TEXTS += ["x" * 5000, "9" * 5000, "~no_such_user", "~no_such_user.toml", "\0.toml", "a.b", "random"]
ODD_VALUES = [*ODD_NUMBERS, *ODD_TEXTS, math.nan, math.inf, None, True, False, [], {}, [[]], [None], [{}], {"": 0}]
_LETTERS = " \t\n\r\0,.:=-_#%\"'[]{}\\019aAzZé\u00a0\u2019\u2028\ufeff"


def places(value, path=()):
    """The path of every part of a document, but for its root."""
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield *path, key
        yield from places(part, (*path, key))


def at(document, path):
    for key in path:
        document = document[key]
    return document


def changed_text(text, rng):
    start = rng.randrange(len(text) + 1)
    end = min(start + rng.choice([0, 1, 1, 2, 10]), len(text))
    other = rng.randrange(len(text) + 1)
    middle = rng.choice(["", rng.choice(_LETTERS), text[other : other + end - start], text[start:end] * 3])
    return text[:start] + middle + text[end:]


def changed_bytes(data, rng):
    if rng.random() < 0.2:
        start = rng.randrange(len(data) + 1)
        return data[:start] + rng.randbytes(rng.randrange(3)) + data[start + rng.choice([0, 1, len(data)]) :]
    encoding = rng.choice(["utf-8"] * 6 + ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
    return changed_text(data.decode(errors="replace"), rng).encode(encoding, "replace")


def mutated(document, rng, others=(), schema=None):
    """A copy with one to three changes. Parts may come from `others`, and with a `schema` most values are in range."""
    document = json.loads(json.dumps(document))
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if paths := list(places(document)):
            # By depth first, so that one long list does not take every change.
            depth = rng.choice(sorted({len(path) for path in paths}))
            _change(document, rng.choice([path for path in paths if len(path) == depth]), rng, others, schema)
    return document


def _change(document, path, rng, others, schema):
    parent, key, draw = at(document, path[:-1]), path[-1], rng.random()
    if schema and rng.random() < 0.7:
        parent[key] = _in_range(parent[key], _schema_at(schema, path), rng)
    elif draw < 0.15:
        del parent[key]
    elif draw < 0.25 and isinstance(parent, list):
        parent.insert(rng.randrange(len(parent)), copy.deepcopy(parent[key]))
    elif draw < 0.25:
        parent[rng.choice([changed_text(key, rng), key.upper(), rng.choice(ODD_TEXTS)])] = parent.pop(key)
    elif draw < 0.5:
        other = rng.choice([document, *others])
        if alike := [place for place in places(other) if len(place) == len(path) and place[-1] == key]:
            parent[key] = copy.deepcopy(at(other, rng.choice(alike)))
    else:
        parent[key] = _near(parent[key], rng) if draw < 0.75 else copy.deepcopy(rng.choice(ODD_VALUES))


def _near(value, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return rng.choice([value + 1, value - 1, value * 2, str(value), [value]])
    if isinstance(value, list):
        return rng.sample(value, rng.randint(0, len(value)))
    return changed_text(value, rng) if isinstance(value, str) else [value]


def _schema_at(schema, path):
    for key in path:
        inner = schema.get("properties", {}).get(key) or schema.get("items") or schema.get("additionalProperties")
        schema = inner or {}
    return schema


def _in_range(value, schema, rng):
    """A value that the schema allows, and often one at a limit."""
    schema = rng.choice(schema.get("anyOf", [schema]))
    if "maximum" in schema:
        low, high = schema["minimum"], schema["maximum"]
        return rng.choice([low, high, max(high - 1, low), rng.randint(low, high), rng.randint(low, min(high, low + 9))])
    if schema.get("enum"):
        return rng.choice(schema["enum"])
    if schema.get("type") == "boolean":
        return rng.random() < 0.5
    if "items" in schema:
        entries = value if isinstance(value, list) else []
        entries = entries + [None] * (schema.get("minItems", 0) - len(entries))
        if "minItems" not in schema and rng.random() < 0.5:
            return [*entries, _in_range(None, schema["items"], rng)]
        return [_in_range(entry, schema["items"], rng) if rng.random() < 0.5 else entry for entry in entries]
    if names := list(schema.get("properties") or schema.get("propertyNames", {}).get("enum", [])):
        table, name = value if isinstance(value, dict) else {}, rng.choice(names)
        return table | {name: _in_range(table.get(name), _schema_at(schema, [name]), rng)}
    return _near(value, rng)
