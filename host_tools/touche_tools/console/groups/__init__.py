"""Orders for many characters at once."""
