"""What only an official's badge does: it holds keys, issues orders, and carries records."""
