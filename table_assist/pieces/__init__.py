"""Cards, tiles, dice and money."""
