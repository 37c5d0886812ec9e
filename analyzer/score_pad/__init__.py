"""The score pad for games that are played with real tiles or cards."""
