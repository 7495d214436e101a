"""From Tiled's files, in either syntax, to one model of the map."""
