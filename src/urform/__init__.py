"""The comparative method, from a word list to proto-forms and sound laws."""

__version__ = "0.1.0"
