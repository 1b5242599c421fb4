"""Reading real equipment: protocol decoders, the serial transport and the camera."""
