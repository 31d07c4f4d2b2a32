class StoreError(Exception):
    """A knowledge base cannot be opened or written. The message is for the user."""
