"""A visitor who speaks Streamlit's protocol without a browser: cheap enough for ten at once."""

from contextlib import ExitStack

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from sportsrisk.dashboard.server.gate import COOKIE
from tests.browser.harness import PATIENCE_S


class Wire(ExitStack):
    """One session on one page. `heard` is every byte that the server sent; `elements` is the last run's."""

    def __init__(self, server, actor, page):
        super().__init__()
        self.server, self.heard, self.elements = server, b"", []
        self.http = self.enter_context(requests.Session())
        self.http.trust_env = False
        self.http.cookies[COOKIE] = actor.token
        address, cookie = server.url.replace("http", "ws"), {"Cookie": f"{COOKIE}={actor.token}"}
        self.socket = self.enter_context(
            connect(
                f"{address}/_stcore/stream", additional_headers=cookie, proxy=None, open_timeout=PATIENCE_S
            )
        )
        self.state = BackMsg(rerun_script={"page_name": page})
        self.run()

    def run(self):
        self.socket.send(self.state.SerializeToString())
        while True:
            message = self._receive()
            if message.HasField("new_session"):
                self.session_id, self.elements = message.new_session.initialize.session_id, []
            elif message.HasField("delta"):
                self.elements += [getattr(message.delta, kind) for kind in ("new_element", "add_block")]
            elif (
                message.HasField("script_finished")
                and message.script_finished == message.FINISHED_SUCCESSFULLY
            ):
                return

    def find(self, kind):
        return [getattr(each, kind) for each in self.elements if each.WhichOneof("type") == kind]

    def open_tab(self, label):
        self._set(id=self.find("tab_container")[0].id, string_value=label)

    def press(self, label):
        self._set(id=next(each.id for each in self.find("button") if each.label == label), trigger_value=True)
        self.state.rerun_script.widget_states.widgets.pop()

    def upload(self, name, content):
        request = {"request_id": name, "file_names": [name], "session_id": self.session_id}
        self.socket.send(BackMsg(file_urls_request=request).SerializeToString())
        while not (urls := self._receive().file_urls_response.file_urls):
            pass
        xsrf = self.http.get(f"{self.server.url}/_stcore/health").cookies["_streamlit_xsrf"]
        sent = {"files": {"file": (name, content)}, "headers": {"X-Xsrftoken": xsrf}}
        self.http.put(self.server.url + urls[0].upload_url, **sent).raise_for_status()
        file = {"name": name, "size": len(content), "file_id": urls[0].file_id}
        self._set(
            id=self.find("file_uploader")[0].id, file_uploader_state_value={"uploaded_file_info": [file]}
        )

    def _set(self, **widget):
        self.state.rerun_script.widget_states.widgets.add(**widget)
        self.run()

    def _receive(self):
        frame = self.socket.recv(PATIENCE_S)
        self.heard += frame
        return ForwardMsg.FromString(frame)
