"""A released name for `plain`."""

from touche.badge.views.plain import View  # noqa: F401
