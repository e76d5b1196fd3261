"""Cladistics: the shortest trees for characters, and the changes on them."""
