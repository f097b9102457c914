import pytest

from accounts.models import User


@pytest.fixture
def owner(client, db):
    client.force_login(User.objects.create_superuser("Olle"))
    return client
