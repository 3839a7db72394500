"""A container's width, which a small script in the browser reports to the server."""

import streamlit as st

_KEY, _WIDTH = "ruler", "ruler.width"
_RULER = """export default ({data, parentElement, setTriggerValue}) => {
    const ruler = new ResizeObserver(([{contentRect: {width}}]) => {
        if (width && width >= data.pixels !== data.fits) setTriggerValue("measured", width);
    });
    ruler.observe(parentElement.closest("[data-testid=stVerticalBlock]"));
    return () => ruler.disconnect();
}"""


def is_at_least(pixels: int) -> bool:
    """Whether this container is that wide. It is taken to be until the browser says otherwise, which reruns."""
    fits = st.session_state.get(_WIDTH, pixels) >= pixels
    ruler = st.components.v2.component("ruler", js=_RULER, isolate_styles=False)
    ruler(key=_KEY, data={"pixels": pixels, "fits": fits}, on_measured_change=_remember)
    return fits


def _remember() -> None:
    st.session_state[_WIDTH] = st.session_state[_KEY].measured
