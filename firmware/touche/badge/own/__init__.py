"""The screens of a game with its own rules. Other games load none of this."""
