"""The value of a position: each seat's win chance and expected points. See docs/evaluator.md."""
