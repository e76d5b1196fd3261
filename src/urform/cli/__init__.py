"""The command line: one thin module per command."""

from urform.cli.app import main

__all__ = ["main"]
