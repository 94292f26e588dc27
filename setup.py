"""Hands the requirements and scripts in settings.ini to setuptools."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import setup

settings = ConfigParser()
settings.read_string(Path(__file__).with_name("settings.ini").read_text(encoding="utf-8"))

setup(
    install_requires=settings["requirements"]["install"].split(),
    extras_require={name: listed.split() for name, listed in settings["extras"].items()},
    entry_points={"console_scripts": [f"{name} = {target}" for name, target in settings["scripts"].items()]},
)
