"""The words for tiles, which house ways, side bets and push rules share."""
