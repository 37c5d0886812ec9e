"""From a picture of tiles to the tiles."""
