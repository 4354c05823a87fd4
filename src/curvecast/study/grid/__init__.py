"""The thesis's dense grid of (segment, target) cells, which every topic is scored on."""
