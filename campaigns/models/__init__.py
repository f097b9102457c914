from campaigns.models.campaign import Campaign, Invite, Member, Role
from campaigns.models.journal import Handout, Illustration, JournalPage
from campaigns.models.log import Diff, Entry, Undo
from campaigns.models.picture import Picture
from campaigns.models.row import Logged, Row, RowQuerySet

__all__ = [
    "Campaign",
    "Diff",
    "Entry",
    "Handout",
    "Illustration",
    "Invite",
    "JournalPage",
    "Logged",
    "Member",
    "Picture",
    "Role",
    "Row",
    "RowQuerySet",
    "Undo",
]
