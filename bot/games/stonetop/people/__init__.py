"""The people of the village and its neighbours: /npc, the residents, and the introductions."""
