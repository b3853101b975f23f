"""What each language's frameworks, conventions, packaging and test runners do, as data."""
