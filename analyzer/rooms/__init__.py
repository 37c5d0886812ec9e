"""Rooms: seats, turns in progress, clocks, computer seats, who may see what, and storage."""
