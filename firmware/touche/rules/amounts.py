"""A released name for two of the `requests`."""

from touche.rules.requests import Number, Pick  # noqa: F401
