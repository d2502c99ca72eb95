import asyncio

from cardtable.web.live import rounds


def test_the_first_goes_at_once_and_those_soon_after_go_together(monkeypatch):
    async def sleep(seconds):
        starts.append(now + seconds)

    monkeypatch.setattr(rounds, "SECONDS_A_MOVE", 10)
    monkeypatch.setattr(rounds, "LONGEST_ROUND", 10)
    monkeypatch.setattr(rounds, "monotonic", lambda: now)
    monkeypatch.setattr(rounds.asyncio, "sleep", sleep)
    starts, gathered = [], rounds.Rounds()
    for now in (100, 101, 109, 111, 500):  # noqa: B007
        asyncio.run(gathered.join())
    assert starts == [100, 110, 110, 120, 500]
