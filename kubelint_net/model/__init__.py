"""The vocabulary that every other package shares: places, facts, clusters and findings."""
