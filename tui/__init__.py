"""The terminal fronts: the command line, and the chat."""
