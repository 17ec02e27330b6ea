"""Bots that play from trained weights, in compiled code and without torch."""
