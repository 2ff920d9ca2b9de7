"""The sample's publishers and their pages, and what its operator has done about research."""

from padelscout.demo.evidence.pages import Finding, findings, invented_web
from padelscout.demo.evidence.publishers import PUBLISHERS

__all__ = ["PUBLISHERS", "Finding", "findings", "invented_web"]
