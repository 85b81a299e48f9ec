"""Commands: parse, wire together, print. `app.py` imports only the module of the command that is run."""
