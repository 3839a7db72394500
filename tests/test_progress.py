import multiprocessing
import os
import time

import pytest

from sportsrisk.errors import InputError
from sportsrisk.progress import Cancelled, Update, listening, parallel_map, process_map, quietly, report


def test_quiet_work_says_only_how_far_it_is():
    heard = []
    with listening(heard.append):
        with quietly():
            report("A fold's epoch", 0.5, {"loss": [1.0]})
        report("Done")
    assert heard == [Update(fraction=0.5), Update("Done")]


def test_the_bar_moves_within_a_long_item_and_never_back():
    def work(_):
        report("", 0.5)
        report("", 0.1)

    heard = []
    with listening(heard.append):
        parallel_map(work, range(2), "Working", workers=1)
    fractions = [update.fraction for update in heard if update.fraction is not None]
    assert fractions == [0, 0.25, 0.25, 0.5, 0.75, 0.75, 1]


def test_processes_answer_in_order_and_report_their_share():
    heard = []
    with listening(heard.append):
        answers = process_map(lambda number: (number**2, os.getpid()), range(8), "Squaring")
    assert [square for square, _ in answers] == [0, 1, 4, 9, 16, 25, 36, 49]
    assert os.getpid() not in {process for _, process in answers}
    assert [update.fraction for update in heard] == [done / 8 for done in range(9)]


def test_a_cancel_starts_no_more_jobs_and_kills_no_process(tmp_path):
    def work(number):
        time.sleep(0.1)
        (tmp_path / str(number)).write_text(str(os.getpid()))

    def cancel_once_begun(update):
        if update.fraction:
            raise Cancelled

    with listening(cancel_once_begun), pytest.raises(Cancelled):
        process_map(work, range(500), "Working")
    processes = [int(path.read_text()) for path in tmp_path.iterdir()]
    assert 0 < len(processes) < 100
    assert {child.pid for child in multiprocessing.active_children()} >= set(processes)


def test_an_error_in_a_process_arrives_as_it_was_raised():
    def refuse(number):
        raise InputError("wrong_row", "Row {row} is wrong.", row=3)

    with pytest.raises(InputError, match="Row 3 is wrong"):
        process_map(refuse, range(4), "Working")
