"""The description of the runtime's API, and the generator that reads it."""
