"""Seeded pictures of tables and pieces, for the demo's camera and for training the recognisers.

Every function takes a numpy Generator and works on uint8 pictures in OpenCV's blue-green-red order.
"""
