"""A camera's pictures, as files named by their digest. An entry names one with `frame` in its data."""

from table_assist.ledger.entry import Entry
from table_assist.ledger.named_files import FRAMES, digest_of, files_of

FOLDER = FRAMES.folder
save_frame, frame_name, frame_digest = FRAMES.save, FRAMES.name, digest_of


def frame_of(entry: Entry) -> str | None:
    return dict(files_of(entry)).get(FRAMES)
