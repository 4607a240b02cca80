import gzip

from benchmarks.corpora import Errand
from benchmarks.groups import answers
from benchmarks.groups.deploy import upload
from benchmarks.replies import Reply

ERRAND = Errand("Where do terns nest?", "tern nest", ("terns",), "on bare shingle")
RIGHT = Reply([("gulls", ["On cliffs."]), ("terns", ["Terns", "They nest on *bare*\nshingle."])], 40)


def test_an_answer_counts_only_whole_in_one_text_of_a_right_page():
    assert RIGHT.answers(ERRAND)
    assert not Reply([("gulls", ["on bare shingle"]), ("terns", ["on bare", "shingle"])], 30).answers(ERRAND)


def test_weak_is_a_false_alarm_only_when_the_first_result_is_right():
    first = Reply(RIGHT.results[1:], 30, is_weak=True)
    assert dict(answers.judge(ERRAND, first, RIGHT))[answers.FALSE_ALARMS]
    assert answers.FALSE_ALARMS not in dict(answers.judge(ERRAND, RIGHT, RIGHT))
    assert dict(answers.judge(Errand("Do terns bark?", "tern bark"), first, RIGHT)) == {
        answers.ADMITTED: True
    }


def test_an_upload_has_the_new_and_the_changed_files():
    before, after = (
        {"same": b"1", "changed": b"2", "gone": b"3"},
        {"same": b"1", "changed": b"4", "new": b"4"},
    )
    assert upload(before, after) == (2, 2 * len(gzip.compress(b"4")) / 1000)
