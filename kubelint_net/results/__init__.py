"""What a run gives back: findings without secrets, the report that holds them, and the map."""
