"""The test runners of TypeScript and JavaScript. `jest` stands for vitest too."""

from codehop_queries.model.runtime import Runner, Testing

# They are given whole files, since a test's title may be computed.
TESTING = Testing(runners=(Runner("jest", lambda test: test.file),))
