"""Keeps open pages up to date: the socket, the hub, and what a page has missed."""
