"""What only the server knows about the addresses that assets/web/tools/handing-out.js makes."""

import streamlit as st

from gcn_lab.present.room import room_hosts
from gcn_lab.state.hosting import public_url
from gcn_lab.state.kinds import Settings, Spec

EVERY_INTERFACE = (None, "0.0.0.0", "::")


def whereabouts(_settings: Settings, _body: bytes) -> Spec:
    """It is asked each time, since a lecturer may join the room's network after the page opens."""
    is_listening = st.get_option("server.address") in EVERY_INTERFACE
    hosts = room_hosts() if is_listening and not public_url() else []
    return {"publicUrl": public_url(), "roomHost": next(iter(hosts), None)}
