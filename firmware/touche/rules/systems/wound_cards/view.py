"""The card that was drawn, face up."""

from touche.badge.views.face_up import CardView

VIEW = CardView
