"""What a running game knows better than the map's file. It reads Arcade's objects by attribute."""
