from lr_core.workspace import Desk, Source, Workspace
from pages.server.visitors import BASE_BYTES, Visitor, Visitors

MB = BASE_BYTES


def arrive(visitors, session, memo_bytes=0):
    space = Workspace(Source("file", b"x,y\n1,2\n2,4".ljust(MB, b"\n")))
    visitor = Visitor(session, desk=Desk.of(space), has_chosen=True, memo={"read": (1, 2)})
    visitor.memo_bytes = memo_bytes
    return visitors.add(visitor)


def test_only_a_departed_visitor_whose_time_is_up_is_dropped():
    visitors = Visitors(hold_seconds=60, is_connected=lambda session: session == "idle")
    idle, just_left, long_gone = (arrive(visitors, name) for name in ("idle", "left", "gone"))
    idle.last_seen = long_gone.last_seen = just_left.last_seen - 61
    assert visitors.sweep() == ["gone"]
    assert [visitors.find(each.secret) for each in (idle, just_left, long_gone)] == [
        idle,
        just_left,
        None,
    ]


def test_room_is_made_from_results_first_and_never_from_a_present_visitors_file():
    visitors = Visitors(most_bytes=10 * MB, is_connected=lambda session: session != "gone")
    present, gone, asker = (
        arrive(visitors, "here", 3 * MB),
        arrive(visitors, "gone"),
        arrive(visitors, "asker"),
    )
    assert visitors.make_room(asker, 4 * MB)
    assert (present.memo, visitors.find(gone.secret)) == ({}, gone)
    assert visitors.make_room(asker, 6 * MB)
    assert visitors.find(gone.secret) is None
    assert not visitors.make_room(asker, 7 * MB)
    assert visitors.find(present.secret) is present


def test_a_duplicated_tab_gets_a_copy_and_a_wrong_secret_gets_nothing():
    visitors = Visitors(is_connected=lambda session: True)
    original = arrive(visitors, "first")
    copy = visitors.resume(Visitor("second"), [original.secret])
    assert copy.desk is original.desk
    assert copy.secret != original.secret
    assert visitors.find(original.secret) is original
    assert visitors.resume(Visitor("third"), ["guess", ""]) is None
