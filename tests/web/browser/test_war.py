"""The page for War."""

from itertools import count

import pytest
from playwright.sync_api import expect

from cardtable.war import War


def rounds(seed, **options):
    game = War(seed=seed, max_rounds=1000, **options)
    while not game.is_over:
        yield game.play_round()


@pytest.fixture
def war(server, browse):
    def open_game(seed, down=1, **more):
        options = {"down": down, "pickup": "winner-first", "aces": "high", "seed": seed} | more
        return browse(f"{server.url}/war", war=options)

    return open_game


def test_the_counts_are_those_of_the_round_shown(war):
    seat = war(seed=1)
    status = seat.page.locator(".war-status")
    expect(status).to_have_text("The higher card takes both.")
    for played in list(rounds(1))[:3]:
        seat.press("Flip")
        expect(status).to_contain_text(f"Round {played.number}:")
        counts = [f"{size} cards" for size in reversed(played.sizes)]
        expect(seat.page.locator(".war-side b")).to_have_text(counts)
    seat.check_accessibility()
    seat.press("Watch")
    expect(status).not_to_contain_text("Round 3:")


def test_running_out_in_a_war_is_explained(war):
    seed, last = next(
        (seed, last) for seed in count() if (last := list(rounds(seed, down=3))[-1]).ran_out
    )
    seat = war(seed, down=3)
    seat.press("To the end")
    loser = "you run" if last.winner else "Wren runs"
    expect(seat.page.locator(".war-status")).to_contain_text(f"{loser} out of cards in the war")
    expect(seat.page.locator(".war-status")).to_contain_text(f"after {last.number} rounds")
    expect(seat.button("Flip")).to_be_disabled()


def test_a_last_card_fights_face_up(war):
    def is_short(played):
        return 1 < len(played.laid[0]) < len(played.laid[1]) == 5

    games = ((seed, list(rounds(seed, down=3, short="last-card"))[-1]) for seed in count())
    seed, last = next(game for game in games if is_short(game[1]))
    seat = war(seed, down=3, short="last-card")
    seat.press("To the end")
    expect(seat.page.locator(".war-status")).to_contain_text("your last card fights, and Wren")
    card = seat.page.locator(f'.sprite[data-key="{last.number}:{last.laid[0][-1].code}"]')
    expect(card.locator(f"svg.suit-{last.laid[0][-1].code[1]}")).to_be_visible()


def test_a_reload_keeps_the_game_and_its_options(server, browse):
    seat = browse(f"{server.url}/war")
    page = seat.page
    seat.press("New game")
    page.get_by_role("radio", name="Low").check()
    seat.press("Deal")
    expect(page.locator(".war-options")).to_contain_text("1 card face down in a war · aces low")
    seat.press("Flip")
    expect(page.locator(".war-status")).to_contain_text("Round 1:")
    cards = page.locator(".sprite[data-key]")
    keys = "cards => cards.map(card => card.dataset.key).sort()"
    before = cards.evaluate_all(keys)
    seat.press("New game")
    page.get_by_role("radio", name="High").check()
    page.keyboard.press("Escape")
    seat.press("New game")
    expect(page.get_by_role("radio", name="Low")).to_be_checked()
    page.reload()
    expect(page.locator(".war-status")).to_contain_text("Round 1:")
    expect(page.locator(".war-options")).to_contain_text("aces low")
    assert cards.evaluate_all(keys) == before
