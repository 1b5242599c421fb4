"""Processor time for the trainer: preparing each drill, and then one question.

python benchmarks/trainer.py
"""

from random import Random
from statistics import median
from time import process_time

from table_assist.games import GAMES
from table_assist.games.profiles.profile import Profile, built_in_profiles, load_profile
from table_assist.trainer import questions
from table_assist.trainer.examples import Drill, find_examples

QUESTIONS = 200


def measure(profile: Profile, drill: Drill) -> str:
    began, rng, times = process_time(), Random(1), []
    examples = find_examples(profile, drill)
    prepared = process_time() - began
    for _ in range(QUESTIONS):
        began = process_time()
        rule = questions.next_rule(examples, {}, None, rng)
        deal = questions.example(profile, drill, examples, rule, rng)
        questions.question(profile, drill, deal, rng)
        times.append(1000 * (process_time() - began))
    question = f"a question {median(times):.1f} ms, at most {max(times):.1f}"
    return f"{len(examples)} rules in {prepared:.1f} s; {question}"


if __name__ == "__main__":
    for profile in (load_profile(game, name) for game in GAMES for name in built_in_profiles(game)):
        if profile.game.house_way:
            print(profile.game.name, profile.name, "house way:", measure(profile, "house-way"))
        print(profile.game.name, profile.name, "payouts:", measure(profile, "payout"))
