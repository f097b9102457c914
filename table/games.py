from table.knack.game import KNACK
from table.vaesen.game import VAESEN

GAMES = {game.slug: game for game in [VAESEN, KNACK]}
