"""Dice, odds and rulings. Nothing here touches a database, a request, the clock or global random state."""
