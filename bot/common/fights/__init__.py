"""Foes and fights, in any game. Players see a foe as unhurt, hurt or down, and never see its figures."""
