"""The data types that every step shares, with errors, progress and the parallel map."""
