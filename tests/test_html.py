"""`--format html`: one file with the tab's views, opened from disk in Chromium."""

import os
import pty
import re
import shutil
import subprocess

import pytest
from harness import FIXTURES, PROGRAM, ROOT, only_source, tbforge
from playwright.sync_api import expect
from tab import button, rows
from test_kineto import job, write

HOSTILE = "<!--<script></script><img src=x onerror=alert(1)>"


@pytest.fixture
def open_file(browser, tmp_path):
    """Shows what a command prints. Fails on a script error, a dialog or a request for more."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    file = tmp_path / "sent.html"
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error.stack))
    page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda one: one.url.startswith(file.as_uri()) or trouble.append(one.url))

    def show(*words):
        file.write_text(tbforge(*words, "--format", "html").stdout)
        assert file.stat().st_size < 3_000_000
        page.goto(file.as_uri())
        expect(page.get_by_label("Views")).to_be_visible()
        return page

    yield show
    page.close()
    assert trouble == []


def visit_every_view(page):
    expect(button(page, "Tables")).to_be_visible()
    titles = page.get_by_label("Views").get_by_role("button").all_inner_texts()
    for title in titles:
        button(page.get_by_label("Views"), title).click()
        expect(page.locator("main")).to_contain_text(re.compile(r"\w.{40}"))
        expect(page.locator("main")).not_to_contain_text("This file")
    return titles


def test_a_profile_has_the_views_of_the_tab_and_keeps_its_links(open_file):
    logs = FIXTURES / "nvidia" / "jax_stalls"
    page = open_file("report", logs)
    expect(page.locator("main")).to_contain_text(only_source(logs)["findings"][0]["message"])
    views = set(visit_every_view(page))
    assert {"Overview", "Timeline", "Scopes", "Tables"} <= views and "Compare" not in views
    button(page, "Tables").click()
    expect(rows(page).first).to_be_visible()
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(button(page, "Tables")).to_have_attribute("aria-current", "page")
    button(page, "Timeline").click()
    expect(page.locator("main canvas").first).to_be_visible()
    page.go_back()
    expect(rows(page).first).to_be_visible()


def test_tensors_are_shown_in_the_readers_theme(open_file):
    page = open_file("report", FIXTURES / "tensor_tracer" / "norm")
    assert "Tensors" in visit_every_view(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_diff_opens_on_the_comparison_and_can_swap_it(open_file):
    sides = [FIXTURES / "nvidia" / name for name in ("torch_eager", "torch_graphs")]
    page = open_file("diff", *sides)
    expect(button(page, "Compare")).to_have_attribute("aria-current", "page")
    expect(rows(page).first).to_be_visible()
    expect(page.get_by_label("Base", exact=True)).to_have_value(re.compile("^torch_eager/"))
    button(page, "Swap").click()
    expect(page.get_by_label("Base", exact=True)).to_have_value(re.compile("^torch_graphs/"))
    expect(rows(page).first).to_be_visible()


def test_names_from_input_stay_text_and_runs_can_be_compared(open_file, tmp_path):
    logs = tmp_path / "logs" / HOSTILE
    logs.mkdir(parents=True)
    write(logs / "a", job())
    (trace,) = (logs / "a").iterdir()
    trace.write_text(trace.read_text().replace("gemm", HOSTILE))
    shutil.copytree(logs / "a", logs / HOSTILE)
    page = open_file("report", logs)
    assert page.title() == f"tbforge report {logs}"
    assert page.locator("script").count() == 2
    expect(page.get_by_label("Run", exact=True)).to_contain_text(HOSTILE)
    assert "Compare" in visit_every_view(page)
    page.goto(page.url.split("#")[0] + "#tbforge.view=tables&tbforge.table=kernels")
    expect(rows(page).filter(has_text="onerror=alert(1)>").first).to_be_visible()
    assert page.locator("img").count() == 0


def test_the_front_end_cannot_end_its_own_element():
    bundle = (ROOT / "plugin_meta/tbforge/plugin/static/index.js").read_text()
    assert not re.search("</script|<!--", bundle, re.IGNORECASE)


def test_it_is_for_whole_reports_and_files():
    words = ["report", FIXTURES / "sample", "--format", "html"]
    assert "leave out --table" in tbforge(*words, "--table", "ops", status=2).stderr
    ours, terminal = pty.openpty()
    done = subprocess.run([PROGRAM, *words], stdout=terminal, stderr=subprocess.PIPE, text=True)
    os.close(ours)
    os.close(terminal)
    assert (done.returncode, "> report.html" in done.stderr) == (2, True)
