"""GitHub's JSON, shaped after its OpenAPI files."""
