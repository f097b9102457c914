import pytest
from django.utils import timezone

from campaigns.models.outlets import Reminder, Webhook
from table.outbox import sending, worker
from tests.stand_in import stand_in


@pytest.fixture
def service(monkeypatch):
    with stand_in() as server:
        for name, value in server.settings.items():
            monkeypatch.setenv(name, value)
        sending.client.cache_clear()
        yield server
        sending.client().close()
        sending.client.cache_clear()


@pytest.fixture
def deliver(service):
    """One pass of the worker, in this thread. With `later`, every wait is over first."""

    def one_pass(later=False):
        for model in (Webhook, Reminder) if later else ():
            model.objects.update(due_at=timezone.now())
        for outlet in list(worker.due()):
            worker.deliver(outlet)

    return one_pass
