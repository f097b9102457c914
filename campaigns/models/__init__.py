from campaigns.models.campaign import Campaign, Invite, Member, Role, TelevisionLink
from campaigns.models.journal import Handout, Illustration, JournalPage, PageCopy, PageKind
from campaigns.models.library import RollTable, TableResult
from campaigns.models.log import Diff, Entry, Foundation, Undo
from campaigns.models.outlets import Post, PushKey, Reminder, Subscription, Webhook
from campaigns.models.picture import Picture, Thumbnail
from campaigns.models.row import Limit, Logged, Row, RowQuerySet

__all__ = [
    "Campaign",
    "Diff",
    "Entry",
    "Foundation",
    "Handout",
    "Illustration",
    "Invite",
    "JournalPage",
    "Limit",
    "Logged",
    "Member",
    "PageCopy",
    "PageKind",
    "Picture",
    "Post",
    "PushKey",
    "Reminder",
    "Role",
    "RollTable",
    "Row",
    "RowQuerySet",
    "Subscription",
    "TableResult",
    "TelevisionLink",
    "Thumbnail",
    "Undo",
    "Webhook",
]
