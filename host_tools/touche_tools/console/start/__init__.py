"""What the console serves until it has a game. It is no area, since those all need one."""
