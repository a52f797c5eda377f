"""Planning where each part of a reply goes, and sending the reply."""
