"""Published methods of reconstruction, and the majority vote as a baseline."""
