import re


def test_the_description_lists_every_call(caller):
    assert set(caller.get("/api/v1/openapi.json").json()["paths"]) >= {"/api/v1/catalogue", "/api/v1/check"}


def test_the_example_in_the_docs_is_a_legal_sheet(caller, check):
    call = caller.get("/api/v1/openapi.json").json()["paths"]["/api/v1/check"]["post"]
    example = call["requestBody"]["content"]["application/json"]["example"]
    assert check(example).json()["legal"]


def test_the_docs_load_nothing_from_another_site(caller):
    page = caller.get("/api/v1/", follow=True).text
    assert "/api/v1/check" in page
    assert re.findall(r'(?:src|href)="(?:https?:)?//[^"]*', page) == []


def test_the_docs_spell_out_each_fields_type(caller):
    page = caller.get("/api/v1/docs").text
    assert "map of Stat to integer" in page
    assert "list of Finding" in page


def test_the_example_post_in_the_docs_is_read(caller):
    call = caller.get("/api/v1/openapi.json").json()["paths"]["/api/v1/read"]["post"]
    post = call["requestBody"]["content"]["text/plain"]["example"]
    assert caller.post("/api/v1/read", post, content_type="text/plain").json()["sheet"]["name"] == "Gericht"
