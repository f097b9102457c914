"""The one place that leans on the insides of Django's ORM."""
