import json

import pytest


@pytest.mark.parametrize("missing", ["stats", "growths"])
def test_a_missing_field_is_named(check, sheet, missing):
    del sheet[missing]
    response = check(sheet)
    assert response.status_code == 422
    assert response.json() == {
        "detail": f"{missing}: this is required.",
        "errors": [{"field": missing, "message": "this is required."}],
    }


def test_a_missing_stat_is_named(check, sheet):
    del sheet["stats"]["LUK"]
    assert check(sheet).json()["detail"] == "stats: LUK must be given."


@pytest.mark.parametrize("value", ["lots", 4.5, True, None, float("nan"), float("inf"), 10**30])
def test_a_stat_that_is_no_plain_whole_number_is_named(check, sheet, value):
    sheet["stats"]["MGT"] = value
    response = check(sheet)
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, "stats.MGT")


def test_a_fault_in_a_list_gives_its_place(check, sheet):
    sheet["gear"][1]["condition"] = -1
    assert check(sheet).json()["errors"][0]["field"] == "gear[1].condition"


def test_too_many_pieces_are_refused(check, sheet):
    response = check(sheet | {"gear": [{"name": "Torch"}] * 41})
    assert response.status_code == 422
    assert "at most 40" in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "empty"),
        (b'{"stats":\n  {,}}', 400, "line 2, column 4"),
        (b'{"name": "\xe9"}', 400, "byte 11 is not UTF-8"),
        (b"[]", 422, "JSON object"),
        (b"null", 422, "JSON object"),
        (b"[" * 21 + b"]" * 21, 422, "20 deep"),
        (b"[" * 100_000, 422, "20 deep"),
        (b'{"xp": ' + b"9" * 5000 + b"}", 422, "too many digits"),
        (b" " * (256 * 1024 + 1), 413, "256 KiB"),
        (b" " * 20_000_000, 413, "256 KiB"),
    ],
    ids=["empty", "broken", "latin-1", "list", "null", "deep", "very deep", "long number", "large", "huge"],
)
def test_a_body_that_cannot_be_read_says_why(check, body, status, cause):
    response = check(body)
    assert response.status_code == status
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(check, sheet, encoding):
    assert check(json.dumps(sheet, indent=2).replace("\n", "\r\n").encode(encoding)).json()["legal"]


@pytest.mark.parametrize(
    "content_type", ["", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_the_content_type_does_not_matter(check, sheet, content_type):
    assert check(json.dumps(sheet), content_type).json()["legal"]


def test_the_wrong_method_names_the_right_one(caller):
    response = caller.get("/api/v1/check")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert response.json()["detail"] == "/api/v1/check takes POST, not GET."


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_unknown_call_points_to_the_docs(caller, method):
    response = caller.generic(method, "/api/v1/chekc")
    assert response.status_code == 404
    assert "/api/v1/docs" in response.json()["detail"]
