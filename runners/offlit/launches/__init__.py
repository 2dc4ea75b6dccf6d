"""What a program asked for, and what was launched: docs/guides/launches.md."""

from offlit.launches.measure import measure_launches
from offlit.launches.report import LaunchReport
from offlit.launches.table import LaunchTable, launch_table

__all__ = ["LaunchReport", "LaunchTable", "launch_table", "measure_launches"]
