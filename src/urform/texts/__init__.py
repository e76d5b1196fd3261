"""Evidence from written records."""
