"""Trains the photo reader. See docs/photos.md."""
