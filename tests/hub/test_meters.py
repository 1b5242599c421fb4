from table_assist.pit.disputes.void_paid_round import VoidPaidRound
from tests.support.hub.sites import at_hub, at_site, sync
from tests.support.pit.meters import JACKPOT, two_days


def test_the_hub_follows_a_meter_across_syncs_and_reports_it(url, floor, clock):
    one, two = two_days(floor, clock)
    one.to_payout({1: JACKPOT})
    sync(floor.folder, url)
    one.finish()
    two.amend(VoidPaidRound, 2, "Fouled deck")
    sync(floor.folder, url)
    assert at_hub(url, "meters") == at_site(floor.folder, "meters")
    assert len(at_hub(url, "meters").rows) == 2
