"""Progressive meters, which any number of tables share.

A meter moves the moment that a round gives it cause, so that ledger order settles every race. It gains when
betting closes. A share leaves it when the round first shows that share, and is then held for the round:
other tables go on feeding and winning what is left, and the amount stays put while a supervisor walks over.

No tap has a rule of its own. The pit keeps each round's *part* in a meter: the stakes that have fed it and
the shares that have left it. After every command `open_rounds` works out what that part should be (`parts`),
and records the difference (`changes`). So an undo, a dead seat and a misread card are all put right alike.
Only stakes and face-up pieces decide a part, so its entries can join the chain while the round is open.
"""
