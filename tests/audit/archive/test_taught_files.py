"""Taught files in `verify`, exports, backups and the audit pages."""

from datetime import UTC, datetime

import pytest

from table_assist.audit.archive.backup import backup, restore
from table_assist.audit.archive.export import export
from table_assist.audit.integrity.checkpoints import make_checkpoint
from table_assist.audit.integrity.verify import verify
from table_assist.ledger.named_files import TAUGHT
from table_assist.pit.teaching.approval import NoteTaughtFile, RollBackTeaching
from table_assist.pit.teaching.attempts import RejectLabel
from table_assist.pit.teaching.models import Label, Misread
from table_assist.service.floor import Floor
from tests.support.camera import sure
from tests.support.cli import run
from tests.support.teaching import TaughtTable


def read_a_round(table):
    table.close_bets().see({"cup": sure("6 4 2")})
    table.type_hands_and_pay()


def test_a_restored_table_has_its_file_in_use_and_those_that_it_can_roll_back_to(floor, clock, tmp_path):
    table = TaughtTable(floor, commissioned=True)
    digests = {content: table.approved(content) for content in (b"one", b"two")}
    read_a_round(table)
    assert backup(floor.folder, tmp_path / "backup.zip", clock()).taught_files == 2
    assert restore(tmp_path / "backup.zip", tmp_path / "new", clock()).outcome == "sound"
    assert {TAUGHT.read(tmp_path / "new", digest): digest for digest in digests.values()} == digests
    with Floor(tmp_path / "new", None, clock=clock) as restored:
        assert restored.pit.teaching_at(table.id, "dice") == table.teaching()


def test_an_export_of_some_days_has_the_file_that_made_its_readings(floor, clock, tmp_path):
    table = TaughtTable(floor, commissioned=True)
    table.approved(b"one")
    table.approved(b"two")
    make_checkpoint(floor.folder, clock())
    clock.now += 3 * 86_400_000
    read_a_round(table)
    export(
        floor.folder, tmp_path / "days", clock(), datetime.fromtimestamp(clock() / 1000 - 86_400, UTC).date()
    )
    assert [file.read_bytes() for file in (tmp_path / "days/taught").iterdir()] == [b"two"]
    assert (verify(tmp_path / "days").outcome, verify(tmp_path / "days").taught_files) == ("sound", 1)


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_bytes(b"another")])
def test_a_lost_file_is_reported_once_and_stops_no_backup(floor, clock, tmp_path, spoil):
    table = TaughtTable(floor, commissioned=True)
    digest = table.approved()
    read_a_round(table)
    spoil(floor.folder / TAUGHT.name(digest))
    verdict = backup(floor.folder, tmp_path / "backup", clock())
    assert (verdict.ok, verdict.outcome, verdict.frames_lost, verdict.rounds) == (True, "frames_lost", 1, 1)
    result = run("verify", floor.folder)
    assert (result.exit_code, f"taught file {digest} is missing or has been changed" in result.output) == (
        1,
        True,
    )


def test_a_regulator_sees_the_scores_and_which_file_made_a_reading(floor, regulator):
    table, label = TaughtTable(floor, commissioned=True), Label(7, "cup", ("1", "2", "3"))
    number, _ = table.attempt(b"bad", misread=(Misread(label, ("1", "2", "5")),), kept_aside=(label,))
    floor.do(RejectLabel("dice", number, 7, "cup"), "supervisor", table.id)
    digest = table.approved()
    read_a_round(table)
    table.type_rounds(1)
    floor.do(NoteTaughtFile("dice", digest, "missing"), table=table.id)
    floor.do(RollBackTeaching("dice", None), "supervisor", table.id)
    log = regulator.get("/audit/log").text.lower()
    for words in (
        "teaching of the camera approved",
        "teaching of the camera rolled back",
        "5 right and sure, 0 asked, 0 sure and wrong",
        "the dice cup in entry 7: 1 2 3, read as 1 2 5",
        "picture left out of teaching",
        "is missing or cannot be read",
        digest,
    ):
        assert words in log
    assert f"read with the taught file {digest[:12]}" in regulator.get("/audit/rounds/C1-1").text
    assert "kept a picture of the dice cup" in regulator.get("/audit/rounds/C1-2").text
