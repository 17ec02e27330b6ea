"""Intervals, ratings and sequential tests. These take arrays of results, and play no games."""
