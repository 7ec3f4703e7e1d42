"""`go test`, with or without `-v` and `-json`, and gotestsum."""
