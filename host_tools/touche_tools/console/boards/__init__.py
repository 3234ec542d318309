"""Where boards are made into badges."""
