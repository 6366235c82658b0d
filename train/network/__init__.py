"""Trains hayago's network. docs/training.md describes the loop."""
