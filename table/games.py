from table.vaesen.game import VAESEN

GAMES = {game.slug: game for game in [VAESEN]}
