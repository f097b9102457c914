"""Vaesen: pools of d6, where each six is a success."""
