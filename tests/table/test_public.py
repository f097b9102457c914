import pytest

JSON = {"accept": "application/json"}


def test_vaesen_odds_as_json(client):
    answer = client.get("/odds/vaesen/?dice=5&needed=2", headers=JSON).json()
    assert answer == pytest.approx({"chance": 0.196245, "pushed": 0.483191}, abs=1e-4)


def test_vaesen_odds_as_a_page_with_a_chart(client):
    page = client.get("/odds/vaesen/?dice=5&needed=2").text
    assert ("19.62%" in page, page.count("<rect")) == (True, 24)


@pytest.mark.parametrize("query", ["dice=10000", "dice=x", "needed=0"])
def test_absurd_odds_are_refused(client, query):
    assert client.get(f"/odds/vaesen/?{query}", headers=JSON).status_code == 400
    assert 'role="alert"' in client.get(f"/odds/vaesen/?{query}").text


def test_the_rules_page_lists_rulings_and_says_it_is_unofficial(client):
    page = client.get("/rules/vaesen/").text
    assert ("Our rulings" in page, "unofficial" in page) == (True, True)


def test_the_demo_buttons_exist_only_in_the_demo(client, db):
    assert "Play as" not in client.get("/").text
    assert client.post("/demo/run/1/").status_code == 404


@pytest.mark.parametrize(
    ("address", "chance"),
    [
        ("?modifier=3&resistance=15", 0.398),
        ("?modifier=%2B0&resistance=45", 0.00065),
        ("wound/?level=12&health=3&healing=3", 0.9193),
    ],
)
def test_knack_odds(client, address, chance):
    assert client.get(f"/odds/knack/{address}", headers=JSON).json()["chance"] == pytest.approx(chance, rel=1e-4)
    assert "<svg" in client.get(f"/odds/knack/{address}").text


def test_a_resistance_of_a_million_is_refused(client):
    assert client.get("/odds/knack/?resistance=1000000", headers=JSON).status_code == 400
