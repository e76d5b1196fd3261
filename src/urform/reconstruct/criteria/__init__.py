"""The evidence that the default method weighs when no forms are given."""
