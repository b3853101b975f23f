"""The nightly job: bring every repository of a config file up to date, alone or among workers."""
