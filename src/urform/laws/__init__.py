"""The rule notation, its engine, and the search for sound laws."""
