"""A released name for what is in `character`."""

from touche.rules.character import MOST_INJURIES, Draft, fresh_condition  # noqa: F401
