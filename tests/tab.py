"""Finding one's way in the tbforge tab."""

from live_tensorboard import eventually


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def rows(tab):
    return tab.locator(".data-table tbody tr")


def wait_for(board, logs):
    runs = sorted({str(path.parent.relative_to(logs)) for path in logs.rglob("events.*.tbforge.*")})
    eventually(lambda: board.get("plugin/tbforge/runs"), runs)
