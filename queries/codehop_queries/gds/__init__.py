"""The questions that Graph Data Science answers, and the projections that they run on."""
