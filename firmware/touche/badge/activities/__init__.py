"""What the player can be doing. The fight is resident, and each of the others is an overlay."""
