"""Trains hayago's network. docs/network.md describes the loop."""
