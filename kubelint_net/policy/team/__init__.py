"""A team's own policies. Nothing here is imported unless a project has some."""
