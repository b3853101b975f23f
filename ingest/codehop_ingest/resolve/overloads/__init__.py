"""Chooses which of several functions of one name a call runs."""
