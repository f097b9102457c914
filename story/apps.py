from django.apps import AppConfig, apps
from django.db.models.signals import post_save, pre_save


class StoryConfig(AppConfig):
    name = "story"

    def ready(self) -> None:
        """A text or a name can change by play, undo, import or the admin, and each of them ends in a save."""
        from campaigns.models import JournalPage
        from story import links

        post_save.connect(links.note_mentions, JournalPage)
        for model in apps.get_models():
            if issubclass(model, links.TARGETS):
                pre_save.connect(links.follow_rename, model)
