"""Hosted tables, at which people and bots play together."""

from gamenight.server.tables.routes import table_routes

__all__ = ["table_routes"]
