"""Side bets, push rules and caps, which a profile gives as data.

A line has a condition for each *subject* that it looks at, such as the seat's cards or the dice. A game says
which subjects it has, settles its own wagers, and then calls `settle.with_side_bets`. The same tests that
settle one hand run on whole arrays of hands for the par sheet, so the two cannot disagree.
"""
