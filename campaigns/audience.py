from typing import NamedTuple


class Audience(NamedTuple):
    """Who may see something. The GM always may."""

    public: bool
    confidant_id: int | None = None  # The one player who is in on a secret.


TABLE = Audience(public=True)
GM_ONLY = Audience(public=False)
