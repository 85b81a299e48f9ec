"""Commands: parse, wire together, print. Heavy modules are imported inside the commands that need them."""
