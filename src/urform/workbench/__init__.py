"""The browser app: a project, the server that edits it, and its pages."""
