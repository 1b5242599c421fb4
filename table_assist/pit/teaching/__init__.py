"""Teaching a table's camera from the readings that people confirmed, and approving what it learnt."""
