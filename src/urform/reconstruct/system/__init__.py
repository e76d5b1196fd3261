"""The sound system that a reconstruction implies, as a handbook would set it out."""
