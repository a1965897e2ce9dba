"""Speed, measured against real gunicorn on loopback. docs/performance.md has the results."""
