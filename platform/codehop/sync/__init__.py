"""Keeps graphs current: the nightly `job` for a list of repositories, and `watching` a folder."""
