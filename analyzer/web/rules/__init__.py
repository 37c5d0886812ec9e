"""House rules on the pages: their words, their form, and the saved sets."""
