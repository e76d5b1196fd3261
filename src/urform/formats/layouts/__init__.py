"""Word lists in tables: a description of where each part stands, the guess at it, and the entries that it gives."""
