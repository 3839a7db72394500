"""The script that Streamlit runs at every click: the frame round a page, then the page."""

from functools import partial

import streamlit as st

from sportsrisk.club.store.access import SignedOutError, User
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.demo import prepare_demo
from sportsrisk.dashboard.navigation import HOME, screens_for
from sportsrisk.dashboard.paths import ASSETS
from sportsrisk.dashboard.server import session
from sportsrisk.dashboard.server.sign_in import templates
from sportsrisk.errors import SportsriskError

SWITCH = "shell.workspace"


def main() -> None:
    # Without an icon of our own, a page's icon would be fetched from the internet.
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=250)
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")
    st.html(ASSETS / "style.css")
    st.html(templates.get_template("watch_sign_in.html").render(), unsafe_allow_javascript=True)
    try:
        session.reset_if_user_changed()
        show_page(session.user())
    except SignedOutError as error:
        st.session_state.clear()
        widgets.show_error(error)
    except SportsriskError as error:
        widgets.show_error(error)


def show_page(user: User) -> None:
    page = choose_page(user)
    st.set_page_config(page_title=f"{page.title} · sportsrisk")
    st.session_state[widgets.PAGE_TITLE] = page.title
    if session.actor().token:
        st.sidebar.html(templates.get_template("sign_out.html").render(user=user))
    show_workspace()
    if session.was_just_reset():
        show_one_empty_run([])
        return
    if session.in_demo():
        prepare_demo()
    page.run()


def choose_page(user: User) -> st.Page:
    screens = screens_for(user)
    sections: dict[str, list[st.Page]] = {}
    for screen in screens:
        page = st.Page(screen.path, title=screen.title, icon=screen.symbol, url_path=screen.name)
        sections.setdefault(screen.section, []).append(page)
    # The default page has no URL of its own, so it only forwards, and every real page keeps one.
    home = partial(widgets.go_to, HOME[user.role])
    sections[screens[0].section].append(
        st.Page(home, title="Home", url_path="home", default=True, visibility="hidden")
    )
    return st.navigation(sections, expanded=True)


def show_workspace() -> None:
    st.session_state[SWITCH] = session.actor().workspace
    with st.container(horizontal=True, vertical_alignment="center", key="workspace"):
        st.segmented_control(
            "Workspace",
            ["demo", "club"],
            format_func=str.title,
            key=SWITCH,
            required=True,
            on_change=lambda: session.switch(st.session_state[SWITCH]),
            label_visibility="collapsed",
        )
        if session.in_demo():
            st.caption(":orange-badge[:material/science: Simulated data] Your own data goes in Club.")
        else:
            st.caption(":material/lock: Your club's own data")


@st.fragment(run_every=0.1)
def show_one_empty_run(drawn: list[bool]) -> None:
    """Finish one run without the page's widgets, so that the browser drops their values and files."""
    if drawn:
        st.rerun()
    drawn.append(True)
    st.skeleton()


main()
