from table_assist.ledger.reader import Reader
from table_assist.projections import snapshot
from tests.support.camera import sure
from tests.support.hub.sites import hub_server, id_of, open_account, signed_in, sites_at, sync
from tests.support.teaching import TaughtTable


def test_the_hub_accepts_entries_that_name_a_taught_file_and_shows_its_digest(url, floor):
    table = TaughtTable(floor, commissioned=True)
    digest = table.approved()
    table.close_bets().see({"cup": sure("6 4 2")})
    table.type_hands_and_pay()
    table.type_rounds(1)
    sync(floor.folder, url)
    with Reader.open(floor.folder) as ledger:
        assert sites_at(url)[id_of(floor.folder)].pit == snapshot.load(ledger.sql)
    password, site = open_account(url, "reader", "regulator"), f"?site={id_of(floor.folder)}"
    with hub_server(url) as server, signed_in(server, "reader", password) as regulator:
        assert digest in regulator.get(f"/audit/log{site}").text
        assert f"read with the taught file {digest[:12]}" in regulator.get(f"/audit/rounds/C1-1{site}").text
        assert "kept a picture of the dice cup" in regulator.get(f"/audit/rounds/C1-2{site}").text
