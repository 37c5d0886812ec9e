"""Trains the networks that read playing cards."""
