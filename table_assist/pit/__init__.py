"""Staff, permissions, the drop box and alerts. Pure."""
