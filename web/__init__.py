"""The Flask app: routes, templates and static files."""
