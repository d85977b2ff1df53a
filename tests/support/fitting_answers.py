import json

from support.fake_model_server import Answer


def _filled(schema, root):
    """Some value that fits a JSON schema: the last choice, wherever there is one."""
    schema = root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if "anyOf" in schema:
        return _filled(schema["anyOf"][0], root)
    if "enum" in schema or "const" in schema:
        return schema.get("enum", [schema.get("const")])[-1]
    if schema["type"] == "object":
        return {name: _filled(each, root) for name, each in schema["properties"].items()}
    return (
        [_filled(schema["items"], root)]
        if schema["type"] == "array"
        else {"string": "Some words", "boolean": False, "integer": 0}[schema["type"]]
    )


def answering(**by_kind):
    """A stand-in model that fits each schema, with some fields set by kind of question."""

    def answer(body):
        if "format" not in body and "text" not in body:
            return Answer("Good morning.")
        schema = body.get("format") or body["text"]["format"]["schema"]
        return Answer(json.dumps(_filled(schema, schema) | by_kind.get(schema["title"].lower(), {})))

    return [answer]
