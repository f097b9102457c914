"""The faces that a character can have without a portrait. Each is a file in static/vendor/emblems."""

import secrets

from rules.words import lazy

# These say nothing of who or what bears them, so any can be given unasked.
NEUTRAL = {
    "raven": lazy("Raven"),
    "stag-head": lazy("Stag"),
    "wolf-head": lazy("Wolf"),
    "fox-head": lazy("Fox"),
    "oak-leaf": lazy("Oak leaf"),
    "skeleton-key": lazy("Key"),
    "lantern-flame": lazy("Lantern"),
    "anchor": lazy("Anchor"),
    "moon": lazy("Moon"),
    "feather": lazy("Feather"),
    "compass": lazy("Compass"),
    "candle-light": lazy("Candle"),
}
EMBLEMS = NEUTRAL | {
    "stethoscope": lazy("Stethoscope"),
    "open-book": lazy("Book"),
    "quill-ink": lazy("Quill"),
    "musket": lazy("Musket"),
    "crossed-swords": lazy("Swords"),
    "gothic-cross": lazy("Cross"),
    "magnifying-glass": lazy("Magnifying glass"),
    "crystal-ball": lazy("Crystal ball"),
    "broom": lazy("Broom"),
    "knapsack": lazy("Knapsack"),
    "bow-arrow": lazy("Bow"),
    "horse-head": lazy("Horse"),
    "bandit": lazy("Bandit"),
    "hood": lazy("Hood"),
    "farmer": lazy("Farmer"),
    "nun-face": lazy("Nun"),
    "top-hat": lazy("Top hat"),
    "visored-helm": lazy("Helmet"),
    "witch-face": lazy("Witch"),
    "troll": lazy("Troll"),
    "ghost": lazy("Ghost"),
    "fairy": lazy("Fairy"),
    "mermaid": lazy("Mermaid"),
    "werewolf": lazy("Werewolf"),
}


def any_emblem() -> str:
    return secrets.choice(list(NEUTRAL))
