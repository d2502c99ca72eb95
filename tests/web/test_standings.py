from cardtable.store.saved import digest
from tests.study.test_rating import begin, finish
from tests.web.support import folder_bytes


def rated(server, name, seat):
    visitor = server.visitor()
    finish(begin(*[None] * seat, digest(*visitor.http.cookies.values())))
    visitor.post("/api/account", name=name)
    return visitor


def names(visitor):
    return [(it["name"], it["is_own"]) for it in visitor.get("/api/standings")["standings"]]


def test_nobody_is_listed_until_they_choose_and_anyone_can_leave(server):
    ann, bo, stranger = rated(server, "Ann", 0), rated(server, "Bo", 1), server.visitor()
    assert names(ann) == [] and ann.get("/api/rating")["matches"] == 1
    for each in ann, bo:
        each.post("/api/standings", is_listed=True)
    ann.post("/api/account", name="Annika")
    assert names(ann) == [("Bo", False), ("Annika", True)]
    assert (
        stranger.get("/api/standings")["standings"][0]["rating"] == bo.get("/api/rating")["rating"]
    )
    bo.post("/api/standings", is_listed=False)
    ann.http.delete("/api/account")
    assert names(stranger) == [] and b"Annika" not in folder_bytes()


def test_only_someone_with_a_name_can_be_listed(server):
    visitor = server.visitor()
    assert "give a name" in visitor.post("/api/standings", is_listed=True).json()["error"]
    assert visitor.get("/api/rating") is None
