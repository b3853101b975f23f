"""The ecosystem of Java."""
