"""A sentence for each way in which serving browser guests can fail."""

from zv.words.language import N_

SENTENCES = {
    "web_extra_missing": N_(
        "Browser guests need the extra 'web'. In zv's source folder, run: python -m pip install \".[web]\""
    ),
    "web_port_in_use": N_("Port {port}, for browser guests, is in use. Stop what uses it, or choose another --port."),
    "web_cannot_listen": N_("Cannot serve browser guests on port {port}: {cause}. Choose another --port."),
}
