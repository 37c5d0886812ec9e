"""Fits the evaluator to self-play: python -m training.evaluator. See docs/evaluator.md."""
