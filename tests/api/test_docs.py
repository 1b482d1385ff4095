import re


def test_the_description_lists_every_call(caller):
    assert set(caller.get("/api/v1/openapi.json").json()["paths"]) >= {"/api/v1/catalogue", "/api/v1/check"}


def test_the_example_in_the_docs_is_a_legal_sheet(caller, check):
    example = caller.get("/api/v1/openapi.json").json()["components"]["schemas"]["NewSheet"]["example"]
    assert check(example).json()["legal"]


def test_the_docs_load_nothing_from_another_site(caller):
    page = caller.get("/api/v1/", follow=True).text
    assert "swagger-ui-bundle" in page
    assert re.findall(r'(?:src|href)="(?:https?:)?//[^"]*', page) == []
