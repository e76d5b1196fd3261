"""The server's routes, a module for each view. `server.ROUTES` lists them."""
