"""Knack: two exploding d10, plus an ability, a skill and a knack."""
