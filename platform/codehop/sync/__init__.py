"""Keeps graphs current: the `job` for a list of repositories, the `service` that repeats it on an
interval and on `webhooks`, and `watching` a folder."""
