"""Setting up a position for Analyze. The browser keeps it; these functions keep nothing."""
