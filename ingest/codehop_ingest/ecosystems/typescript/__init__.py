"""The ecosystem of TypeScript and JavaScript."""
