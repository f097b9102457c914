"""Views: each reads a request and calls one action, or opens one tray."""
