"""The commands that concern OpenClaw itself."""

from autodream.cli.host_admit import admit
from autodream.cli.host_doctor import doctor
from autodream.cli.host_install import install, uninstall

COMMANDS = (install, uninstall, doctor, admit)
