import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.company import press


@pytest.fixture
def restore(browse, stranger):
    return lambda data, **more: press(
        browse(stranger), reverse("portable:restore"), file=SimpleUploadedFile("a.akkad", data), **more
    )
