"""Answers about a whole project, and about one definition."""
