"""Teaching a recogniser one camera, from pictures whose faces are known but not their positions."""
