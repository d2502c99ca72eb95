import pytest

from cardtable.errors import Failure
from cardtable.thinker.queue import Job, JobQueue, Kind


def job(name):
    return Job(str, (name,))


@pytest.fixture
def queue():
    (queue := JobQueue()).open()
    return queue


def work_through(queue):
    """The names of the jobs, in the order in which one worker would do them."""
    done = ""
    while True:
        with queue._change:
            if not (taken := queue._next()):
                return done
        done += taken.arguments[0]
        queue.finish(taken, taken.arguments[0].upper())


def test_people_take_turns_and_so_do_kinds_and_the_background_comes_last(queue):
    queue.put("di", Kind.BACKGROUND, job("z"))
    for person, kind, names in (
        ("ann", Kind.REVIEW, "abcd"),
        ("bo", Kind.REVIEW, "ef"),
        ("cy", Kind.HINT, "h"),
    ):
        for name in names:
            queue.put(person, kind, job(name))
    assert work_through(queue) == "haebfcdz"


def test_a_job_is_done_once_for_all_who_ask_before_during_or_after(queue):
    asked = [queue.put(person, Kind.REVIEW, job("a")) for person in ("ann", "ann", "bo")]
    taken = queue.take()
    asked.append(queue.put("cy", Kind.REVIEW, job("a")))
    queue.finish(taken, "A")
    asked.append(queue.put("di", Kind.REVIEW, job("a")))
    assert [each.result(0) for each in asked] == ["A"] * 5 and work_through(queue) == ""


def test_a_job_is_dropped_when_nobody_waits(queue):
    futures = [queue.put("ann", Kind.REVIEW, job(name)) for name in "aabb"]
    for future in futures[:3]:
        future.cancel()
    assert (work_through(queue), futures[3].result(0), queue._waiting) == ("b", "B", {})


def test_the_background_takes_one_worker_and_gives_way_to_someone_who_waits(queue):
    for name in "ab":
        queue.put("ann", Kind.BACKGROUND, job(name))
    assert queue.take() == job("a") and work_through(queue) == ""
    queue.put("ann", Kind.REVIEW, job("b"))
    assert work_through(queue) == "b"


def test_only_hints_are_begun_before_the_search_is_ready():
    queue = JobQueue()
    for kind in Kind:
        queue.put("ann", kind, job(kind.name[0]))
    assert work_through(queue) == "H"
    queue.open()
    assert work_through(queue) == "MRB"


def test_a_failure_is_not_remembered_and_closing_refuses_everyone(queue):
    failed = queue.put("ann", Kind.REVIEW, job("a"))
    queue.finish(queue.take(), None, Failure("no"))
    waiting = queue.put("ann", Kind.REVIEW, job("a"))
    assert not waiting.done()
    queue.close()
    for future in failed, waiting, queue.put("bo", Kind.HINT, job("b")):
        assert isinstance(future.exception(0), Failure)
    assert queue.take() is None
