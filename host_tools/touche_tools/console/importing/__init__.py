"""Bringing the cast in: a spreadsheet with its preview, or one character by hand."""
