#!/usr/bin/env python3
"""The page of `warpbook trace`, made from made-up traces of a transpose."""

import subprocess

from browser import RIGHT, BrowserTest, chromium
from support import REFERENCE, new_folder


class TracePage(BrowserTest):
    def setUp(self) -> None:
        self.driver = chromium()
        self.driver.get("about:blank")
        for log in "performance", "browser":  # What an earlier test's page did late.
            self.driver.get_log(log)
        self.site = new_folder()
        program = REFERENCE.parent.parent / "trace/sample_traces"
        subprocess.run([program, "pages", self.site], check=True)
        self.emulate(1280, "light")

    def test_a_coalesced_kernel_has_nothing_marked(self) -> None:
        self.open("coalesced.html")
        self.assertIn("512 sectors: 4 each, where 4 would do", self.texts("summary")[0])
        self.assertEqual(self.texts(".wasteful, .finding"), [])

    def test_a_strided_store_is_marked_and_drawn(self) -> None:
        self.open("strided.html")
        self.assertIn("32 each, where 4 would do", self.texts(".wasteful summary")[0])
        self.assertIn("32 sectors moved, and 12%", self.texts("details[open] svg")[0])
        self.find("details:not([open]) summary").click()
        self.assertIn("4 sectors moved, and 100%", self.texts("details[open] svg")[0])

    def test_a_conflict_is_marked_and_drawn(self) -> None:
        self.open("conflicted.html")
        self.assertIn("3,968 bank conflicts", self.texts(".wasteful summary")[0])
        self.assertIn("31 bank conflicts", self.texts("details[open] svg")[0])

    def test_the_slider_steps_through_the_barriers(self) -> None:
        self.open("conflicted.html")
        self.assertEqual(self.texts(".step p"), ["Step 1, up to the barrier at k.cu:3:"])
        self.find(".steps input").send_keys(RIGHT)
        self.assertEqual(self.texts(".step p"), ["Step 2, up to the end:"])
        self.assertIn("k.cu:5 reads shared memory, in 256 threads", self.texts(".step li"))

    def test_a_race_is_drawn_as_its_two_accesses(self) -> None:
        self.open("racy.html")
        words = self.texts(".finding svg text")
        self.assertLessEqual({"k.cu:2", "writes", "k.cu:5", "reads", "no order"}, set(words))

    def test_source_stays_text_and_fits_a_phone(self) -> None:
        self.emulate(360, "dark")
        self.open("racy.html")
        self.assertIn("// <b>A tile</b>", self.texts(".line")[0])
        self.assertLessEqual(self.driver.execute_script("return document.body.scrollWidth"), 360)
