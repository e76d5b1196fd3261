"""Proto-forms, their confidence, and missing words."""
