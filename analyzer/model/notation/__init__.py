"""Reading and printing cards, melds and files, and naming cards as a player says them."""
