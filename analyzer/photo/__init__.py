"""From a picture of tiles or playing cards to their names."""
