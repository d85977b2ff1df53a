"""What the twin's page is sent. It is apart from the view, which must load without the twin's extra."""

from simyard.twin.episode.operator import LiveStatus
from simyard.twin.interfaces.viewer.mesh import BuildingMesh
from simyard.twin.interfaces.viewer.view import DecisionPage, TwinSummary

BROWSER_TYPES = (TwinSummary, DecisionPage, BuildingMesh, LiveStatus)
