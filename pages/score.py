"""A spreadsheet in, the same spreadsheet out with answers."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from sportsrisk.club.squad.models import save_model
from sportsrisk.club.squad.origin import is_simulated
from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.components.columns import ask_units, confirm_columns
from sportsrisk.dashboard.components.model_picker import pick_model, select_model, show_verdict
from sportsrisk.dashboard.components.saving import save_to_squad
from sportsrisk.dashboard.components.scored_sheet import ask_policy, score_upload, show_answers, show_reasons
from sportsrisk.dashboard.components.training import follow_training
from sportsrisk.dashboard.components.unread_columns import ask_about_columns
from sportsrisk.dashboard.screens.features import feature_of
from sportsrisk.dashboard.server import session
from sportsrisk.tables import table_bytes
from sportsrisk.tasks.model import load
from sportsrisk.tasks.samples import example

KEY = "score"
SQUAD_SIZE = 28


def use_example(task: str) -> None:
    squad = example(task, SQUAD_SIZE, seed=1).iloc[:, :-1]
    uploads.provide(KEY, "simulated-squad.csv", table_bytes(squad, ".csv"))


def offer_model_file() -> None:
    with st.expander("Add a model from a file"):
        if file := st.file_uploader("A model file from sportsrisk", key="model file"):
            model = load(file.getvalue())
            st.caption(widgets.plain(f"{model.method_title}. {model.caveat()}"))
            if st.button("Add this model"):
                select_model(save_model(session.actor(), model, file.name), KEY)
                st.toast("Added, and chosen on this page.", icon=":material/check:")
                st.rerun()


widgets.header("Score a spreadsheet", "Your file comes back whole, with the answers in new columns.")
follow_training()
picked = pick_model(page=KEY)
if picked:
    show_verdict(picked[1])
sheet = uploads.upload_sheet("One row for each person", KEY) if picked else None
if picked is None or sheet is None:
    if picked and session.in_demo():
        st.button(
            "Try a simulated squad", icon=":material/science:", on_click=use_example, args=[picked[1].task]
        )
    offer_model_file()
    st.stop()

model_id, model = picked
task, feature, purpose = model.spec, feature_of(model.task), f"score:{model.task}"
choices = confirm_columns(
    sheet, model.schema.readable(task), purpose, model.schema.inputs if task.needs_every_column else ()
)
upload = score_upload(model_id, model, sheet, choices, ask_policy(model, feature.event))
if upload is None:
    st.stop()
st.session_state["scored"] = upload

ask_units(sheet, purpose, upload.scored.inputs.doubts)
ask_about_columns(upload.scored.unread, purpose)
show_answers(upload.scored)
with st.container(horizontal=True, vertical_alignment="center"):
    for label, suffix in (("Download for Excel", ".xlsx"), ("Download CSV", ".csv")):
        export = partial(upload.scored.to_bytes, suffix)
        name = f"{PurePath(sheet.name).stem}-scored{suffix}"
        widgets.download(label, export, name, marked=is_simulated(sheet, choices))
    for page, label in feature.after_scoring.items():
        widgets.link(page, label)
save_to_squad(task.name, sheet, choices, upload)
show_reasons(upload)
