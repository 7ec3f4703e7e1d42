"""The general reader: why a step failed, when no format says. It reports no result."""
