"""A real RTSP camera on loopback."""
