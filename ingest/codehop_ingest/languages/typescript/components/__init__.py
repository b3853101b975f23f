"""Single-file components: Vue's, Svelte's and Astro's.

Each is translated into its scripts, followed by one function that holds its markup's code.
"""
