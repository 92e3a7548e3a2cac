"""Checks LDtk projects against LDtk's schema. Usage: check_ldtk.py SCHEMA PROJECT..."""

import json
import sys
from pathlib import Path

import jsonschema

if __name__ == "__main__":
    schema, *projects = map(Path, sys.argv[1:])
    rules = json.loads(schema.read_text())
    for project in projects:
        try:
            jsonschema.validate(json.loads(project.read_text()), rules)
        except jsonschema.ValidationError as error:
            sys.exit(f"FAILED {project}: {error.json_path}: {error.message[:200]}")
