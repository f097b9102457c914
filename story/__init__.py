"""Mysteries, clues and game nights: a few more facts about the journal's pages."""
