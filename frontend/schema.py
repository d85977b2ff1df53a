"""Prints the JSON Schema of what one part of the server sends the browser. `npm run types` turns it into TypeScript."""

import importlib
import json
import sys

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

MODULES = {
    "runs": "simyard.viewer.catalog",
    "twin": "simyard.twin.interfaces.viewer.browser_types",
    "plan": "simyard.twin.apps.plan.editor",
    "robot": "simyard.robot.interfaces.viewer.view",
    "errands": "simyard.errands.interfaces.viewer.view",
    "town": "simyard.town.interfaces.viewer.view",
}


class Schema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """Each title would become a type of its own."""
        return False

    def tuple_schema(self, schema: dict) -> dict:
        """The converter reads tuples only in draft 7's form."""
        result = super().tuple_schema(schema)
        return result | {"items": result.pop("prefixItems")} if "prefixItems" in result else result


def main(part: str) -> None:
    kinds = importlib.import_module(MODULES[part]).BROWSER_TYPES
    inputs = [(kind, "serialization", TypeAdapter(kind)) for kind in kinds]
    _, schema = TypeAdapter.json_schemas(inputs, schema_generator=Schema)
    print(json.dumps(schema))


if __name__ == "__main__":
    main(sys.argv[1])
