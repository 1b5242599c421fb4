"""The Games page: editing profiles, approving them for tables, and printing them."""
