from cardtable.arena.contest import Contest
from cardtable.hearts import Rules
from cardtable.seats import read_bot


def contest_of(players=4, **changes):
    bots, rules = (read_bot("easy"), read_bot("random")), Rules.preset("standard")
    usual = {"bots": bots, "rules": rules, "whole_matches": False, "solo": False, "seed": 1}
    return Contest(players=players, **usual | changes)
