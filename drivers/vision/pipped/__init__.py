"""Reading pieces that carry pips. A finder proposes places, and a judge looks closely at each."""
