from accounts.models import User
from campaigns import lifecycle, members
from campaigns.actor import Actor
from campaigns.models import Invite


def user(name: str) -> User:
    """A demo account has no password: the front page signs it in."""
    return User.objects.filter(username=name).first() or User.objects.create_user(name, may_start_campaigns=True)


def gather(title: str, game: str, *players: str) -> list[Actor]:
    gm = lifecycle.start(user("The GM"), title, game)
    token = Invite.objects.get(campaign=gm.campaign).token
    return [gm, *(members.join(user(name), token) for name in players)]
