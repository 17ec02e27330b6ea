"""Trying a user's bot before a tournament does."""
