"""YAML, front matter and JSON Schemas, read and written the same way everywhere."""
