"""Driving a page without a browser. The `open_page` fixture makes the `app`."""

import hashlib

from sportsrisk.dashboard.components.uploads import Upload


def uploaded(key, table):
    data = table.to_csv(index=False).encode()
    return {"uploads": {key: Upload("sheet.csv", data, hashlib.sha256(data).hexdigest())}}


def run(app):
    for key, label in app.tab.items():
        app.session_state[key] = label
    app.run()
    assert not app.exception, [(one.message, one.stack_trace[-2:]) for one in app.exception]
    return app


def the(elements, label):
    return next(element for element in elements if element.label == label)


def press(app, label):
    the(app.button, label).click()
    return run(app)


def text(app):
    return " ".join(element.value for element in app.markdown).replace("\\", "")
