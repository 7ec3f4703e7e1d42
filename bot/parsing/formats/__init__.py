"""What the readers of tools' output are made of, and those that belong to no language."""
