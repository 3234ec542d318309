"""A game's own rules, which the laptop packs and a badge reads. Other games load none of this."""
