"""The real `haversack` process, on a stand-in for Discord that listens on loopback."""
