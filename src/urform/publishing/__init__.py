"""The write-up of a study. Each module makes some of its parts, and `formats.documents` writes them."""
