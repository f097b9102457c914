from story.models.indexes import IndexedText, IndexProgress, Mention
from story.models.memory import Finding, Night, Note
from story.models.mystery import STORY, Part, Run, Step

__all__ = ["STORY", "Finding", "IndexProgress", "IndexedText", "Mention", "Night", "Note", "Part", "Run", "Step"]
