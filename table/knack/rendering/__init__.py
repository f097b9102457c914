"""Typed views of this game's cards, sheets and fights, for its templates."""
