"""Table Assist: everything that decides or records."""
