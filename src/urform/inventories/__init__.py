"""Networks of sound inventories."""
