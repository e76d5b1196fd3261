"""Which sounds occur together across languages, and what is odd in one inventory."""

from urform.formats.inventories import Inventories, read_inventories, read_sounds
from urform.inventories.communities import Communities, Community, find_communities
from urform.inventories.network import Network, cooccurrence_network, derived_networks
from urform.inventories.oddities import InventoryCheck, Verdict, check_inventory

__all__ = [
    "Communities",
    "Community",
    "Inventories",
    "InventoryCheck",
    "Network",
    "Verdict",
    "check_inventory",
    "cooccurrence_network",
    "derived_networks",
    "find_communities",
    "read_inventories",
    "read_sounds",
]
