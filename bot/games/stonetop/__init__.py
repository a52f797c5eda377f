"""Stonetop: hearth fantasy at the edge of the known world."""
