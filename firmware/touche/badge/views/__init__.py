"""How a fight looks. A system with screens of its own subclasses `plain.View`."""
