"""What a crowd keeps an eye on between frames: the game's sprites, and the lists in orders."""
