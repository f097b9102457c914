"""Turns a campaign's state into typed views, and those into HTML."""
