"""A sentence for each way in which serving phones can fail."""

from zv.words.language import N_

SENTENCES = {
    "web_port_in_use": N_("Port {port}, for phones, is in use. Stop what uses it, or choose another --port."),
    "web_cannot_listen": N_("Cannot serve phones on port {port}: {cause}. Choose another --port."),
    "web_no_cookie": N_("This page needs a cookie to keep your seat. Allow cookies, and try again."),
    "web_other_tab": N_("You are now playing in another tab."),
    "web_wrong_name": N_("Open the link that the host's screen shows, with its numbers."),
    "web_too_many_house_rules": N_("A phone can keep {most} sets of house rules. Save over one of them."),
}
